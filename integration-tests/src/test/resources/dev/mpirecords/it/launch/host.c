/* Native code that starts MPI before Java does, and goes on after Java has finished. */
#include <mpi.h>
#include <stddef.h>

static int errors_seen;

static void count_error(MPI_Comm *comm, int *code, ...) { errors_seen++; }

int host_start(void) {
  int provided;
  MPI_Errhandler handler;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_create_errhandler(count_error, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  return MPI_Errhandler_free(&handler);
}

/* Returns how many of two errors reached the host's handler. */
int host_finish(void) {
  MPI_Comm_call_errhandler(MPI_COMM_WORLD, MPI_ERR_OTHER);
  MPI_Comm_call_errhandler(MPI_COMM_SELF, MPI_ERR_OTHER);
  MPI_Finalize();
  return errors_seen;
}
