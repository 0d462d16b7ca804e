/* What each device thread does. KernelSwap.java is the host's side. */
#define MPIRECORDS_NO_MPI
#include "body.h"
#include "mpi_records_device.h"

typedef struct {
  mpirecords_comm world;
  int body_type, double_type, sum_op, rank;
} Ids;

/* Trades one body with the same thread of the other rank. */
MPIRECORDS_FUNCTION int swap_body(Ids ids, Body *mine, Body *theirs, int thread) {
  const int other = 1 - ids.rank;
  int error = 0;
  for (int sender = 0; sender < 2 && !error; sender++) {
    error = sender == ids.rank
                ? mpirecords_send(&mine[thread], 1, ids.body_type, other, thread, ids.world)
                : mpirecords_recv(&theirs[thread], 1, ids.body_type, other, thread, ids.world,
                                  MPIRECORDS_STATUS_IGNORE);
  }
  return error;
}

/* One thread adds up the masses that both ranks received. */
MPIRECORDS_FUNCTION int add_masses(Ids ids, const Body *theirs, int count, double *total) {
  *total = 0;
  for (int i = 0; i < count; i++) *total += theirs[i].mass;
  return mpirecords_allreduce(MPIRECORDS_IN_PLACE, total, 1, ids.double_type, ids.sum_op,
                              ids.world);
}
