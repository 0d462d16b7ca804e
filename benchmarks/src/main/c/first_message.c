/* The C twin of FirstMessage.java. */
#include "baseline.c"

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  game *g = game_open("Particle", "struct", 1);
  if (g->rank == 0) {
    send_struct(g);
  } else {
    receive_struct(g);
    puts("arrived");
    fflush(stdout);
  }
  const int right = game_close(g);
  MPI_Finalize();
  return !right;
}
