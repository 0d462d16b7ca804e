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
            Particle particle =
                new Particle(42, new Vec3(1, 2, 3), new Vec3(0, 0, -1), 0.5f, (byte) 1);
            world.send(particle, 1, TAG);
          }
          if (world.rank() == 1) {
            IO.println(world.receive(Particle.class, 0, TAG));
          }
        });
  }
}
