/* The ring's C rank: adds 10 to x. */
#include <mpi.h>
#include <stdlib.h>

#include "traveller.h"

enum { TAG = 7 };

int main(int argc, char **argv) {
  int rank, size, count;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Datatype datatype = Traveller_create_datatype();

  MPI_Status status;
  MPI_Probe(rank - 1, TAG, MPI_COMM_WORLD, &status);
  MPI_Get_count(&status, datatype, &count);
  Traveller *travellers = calloc(count, sizeof(Traveller));
  MPI_Recv(travellers, count, datatype, rank - 1, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);

  for (Traveller *t = travellers; t < travellers + count; t++) {
    t->position.x += 10;
    t->visits[t->hops++] = (Visit){Language_C, "ciao"};
  }

  MPI_Send(travellers, count, datatype, (rank + 1) % size, TAG, MPI_COMM_WORLD);
  free(travellers);
  MPI_Type_free(&datatype);
  MPI_Finalize();
  return 0;
}
