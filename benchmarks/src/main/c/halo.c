/* The ghost cells of a cube of doubles on a periodic grid: a subarray for each direction. */
#include <mpi.h>

enum { MOST_DIMENSIONS = 3, MOST_DIRECTIONS = 26 };

static MPI_Comm grid;
static MPI_Datatype boxes[2 * MOST_DIRECTIONS];
static MPI_Request requests[2 * MOST_DIRECTIONS];
static int count;

/* The cells that go in a direction, or the ghosts that come from the opposite one. */
static MPI_Datatype box(int dimensions, int side, int width, const int *step, int ghosts) {
  int sizes[MOST_DIMENSIONS], lengths[MOST_DIMENSIONS], starts[MOST_DIMENSIONS];
  for (int d = 0; d < dimensions; d++) {
    sizes[d] = side + 2 * width;
    lengths[d] = step[d] ? width : side;
    starts[d] = (step[d] > 0 ? side : width) - (ghosts ? step[d] * side : 0);
  }
  MPI_Datatype type;
  MPI_Type_create_subarray(dimensions, sizes, lengths, starts, MPI_ORDER_C, MPI_DOUBLE, &type);
  MPI_Type_commit(&type);
  return type;
}

/* Cuts one dimension between two ranks. */
void halo_open(double *field, int dimensions, int cut, int side, int width) {
  int ranks[MOST_DIMENSIONS], periodic[MOST_DIMENSIONS], directions = 1, me;
  for (int d = 0; d < dimensions; d++) {
    ranks[d] = d == cut ? 2 : 1;
    periodic[d] = 1;
    directions *= 3;
  }
  MPI_Cart_create(MPI_COMM_WORLD, dimensions, ranks, periodic, 0, &grid);
  MPI_Comm_rank(grid, &me);
  count = 0;
  for (int ghosts = 1; ghosts >= 0; ghosts--) {
    for (int direction = 0; direction < directions; direction++) {
      if (direction == directions / 2) continue;
      int step[MOST_DIMENSIONS];
      for (int d = 0, rest = direction; d < dimensions; d++, rest /= 3) step[d] = rest % 3 - 1;
      int peer = step[cut] ? 1 - me : me;
      boxes[count] = box(dimensions, side, width, step, ghosts);
      if (ghosts)
        MPI_Recv_init(field, 1, boxes[count], peer, direction, grid, &requests[count]);
      else
        MPI_Send_init(field, 1, boxes[count], peer, direction, grid, &requests[count]);
      count++;
    }
  }
}

void halo_run(int turns) {
  MPI_Status statuses[2 * MOST_DIRECTIONS];
  for (int turn = 0; turn < turns; turn++) {
    MPI_Startall(count, requests);
    MPI_Waitall(count, requests, statuses);
  }
}

void halo_close(void) {
  for (int i = 0; i < count; i++) {
    MPI_Request_free(&requests[i]);
    MPI_Type_free(&boxes[i]);
  }
  MPI_Comm_free(&grid);
}
