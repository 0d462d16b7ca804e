#include "mpi_records_device.h"
#if defined(__CUDA__) || defined(__HIP__)
extern "C" __attribute__((global))
#endif
void kernel(mpirecords_comm comm, double *data, int *results) {
  mpirecords_status status = {0, 0, 0};
  results[0] = mpirecords_send(data, 1, 2, 1, 0, comm);
  results[1] = mpirecords_recv(data, 1, 2, 1, 0, comm, &status);
  results[2] = mpirecords_reduce(data, data + 1, 1, 2, 3, 0, comm);
  results[3] = mpirecords_allreduce(MPIRECORDS_IN_PLACE, data, status.count, 2, 3, comm);
}
