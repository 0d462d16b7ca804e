/* A native library that is given communicators and makes its own. */
#include <mpi.h>
#include <stdint.h>

int64_t reversed(int64_t handle) {
  MPI_Comm given = (MPI_Comm)(intptr_t)handle, made;
  int rank;
  MPI_Comm_rank(given, &rank);
  MPI_Comm_split(given, 0, -rank, &made);
  return (intptr_t)made;
}

/* Takes a communicator of two ranks. */
int64_t intercommunicator(int64_t handle) {
  MPI_Comm given = (MPI_Comm)(intptr_t)handle, made;
  int rank;
  MPI_Comm_rank(given, &rank);
  MPI_Intercomm_create(MPI_COMM_SELF, 0, given, 1 - rank, 0, &made);
  return (intptr_t)made;
}

/* Returns what the handle has become, which is MPI_COMM_NULL. */
int64_t release(int64_t handle) {
  MPI_Comm given = (MPI_Comm)(intptr_t)handle;
  MPI_Comm_free(&given);
  return (intptr_t)given;
}
