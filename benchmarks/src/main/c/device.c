/* Stands in for a GPU kernel: one rank sends a number to itself and receives it, many times.
 * Both functions return whether every number came back. */
#include <mpi.h>

#include "mpi_records_device.h"

int echo_through_mailbox(mpirecords_mailbox *mailbox, int comm_id, int type, long *cells,
                         int turns) {
  const mpirecords_comm comm = {mailbox, comm_id};
  for (cells[0] = 1; cells[0] <= turns; cells[0]++) {
    if (mpirecords_send(cells, 1, type, 0, 1, comm) ||
        mpirecords_recv(cells + 1, 1, type, 0, 1, comm, MPIRECORDS_STATUS_IGNORE) ||
        cells[1] != cells[0]) {
      return 0;
    }
  }
  return 1;
}

int echo_directly(int turns) {
  for (long sent = 1, received; sent <= turns; sent++) {
    MPI_Request request;
    MPI_Isend(&sent, 1, MPI_LONG, 0, 2, MPI_COMM_WORLD, &request);
    MPI_Recv(&received, 1, MPI_LONG, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (received != sent) return 0;
  }
  return 1;
}
