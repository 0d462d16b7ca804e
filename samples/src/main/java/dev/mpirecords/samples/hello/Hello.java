package dev.mpirecords.samples.hello;

import dev.mpirecords.Mpi;

/** Rank 0 sends a record to rank 1. */
final class Hello {
  private static final int TAG = 7;

  private Hello() {}

  static void main() {
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            world.send(new Vec3(1, 2, 3), 1, TAG);
          }
          if (world.rank() == 1) {
            IO.println(world.receive(Vec3.class, 0, TAG));
          }
        });
  }
}
