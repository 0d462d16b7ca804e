/* Moves a tenth of two ranks' particles to the other rank, and keeps the order of rank and position.
 * Each rank sends as many as it receives, and the functions return whether that was so. */
#include <mpi.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
  int32_t id;
  double position[3], velocity[3];
  float mass;
  int8_t kind;
} particle;

static particle *scratch(int count) {
  static particle *memory;
  static int room;
  if (count > room) {
    free(memory);
    memory = malloc(count * sizeof *memory);
    room = count;
  }
  return memory;
}

/* The usual way, for any owners: counts, packs all particles by owner, and exchanges them. */
int migrate_by_packing(particle *particles, int count) {
  particle *outgoing = scratch(count);
  int rank, sent[2] = {0, 0}, received[2];
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < count; i++) sent[rank ^ (particles[i].kind == 0)]++;
  int next[2] = {0, sent[0]};
  for (int i = 0; i < count; i++) outgoing[next[rank ^ (particles[i].kind == 0)]++] = particles[i];
  for (int owner = 0; owner < 2; owner++) sent[owner] *= sizeof(particle);
  MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, MPI_COMM_WORLD);
  if (received[1 - rank] != sent[1 - rank]) return 0;
  MPI_Alltoallv(outgoing, sent, (int[]){0, sent[0]}, MPI_BYTE, particles, received,
                (int[]){0, received[0]}, MPI_BYTE, MPI_COMM_WORLD);
  return 1;
}

/* One pass in place, which only knowing that the counts balance allows. */
int migrate_in_place(particle *particles, int count) {
  particle *outgoing = scratch(count);
  int rank, leaving = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  /* Newcomers go behind rank 0's own and before rank 1's, so each closes up in its own direction. */
  int step = rank == 0 ? 1 : -1, first = rank == 0 ? 0 : count - 1, kept = first, packed = first;
  for (int i = first; i >= 0 && i < count; i += step) {
    if (particles[i].kind == 0) {
      outgoing[packed] = particles[i];
      packed += step;
      leaving++;
    } else {
      particles[kept] = particles[i];
      kept += step;
    }
  }
  int sent[2] = {0, 0}, received[2], origins[2] = {0, 0};
  sent[1 - rank] = leaving * sizeof(particle);
  MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, MPI_COMM_WORLD);
  if (received[1 - rank] != sent[1 - rank]) return 0;
  MPI_Alltoallv(outgoing + (rank == 0 ? 0 : count - leaving), sent, origins, MPI_BYTE,
                particles + (rank == 0 ? count - leaving : 0), received, origins, MPI_BYTE,
                MPI_COMM_WORLD);
  return 1;
}
