package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Mpi;

/** Plays ping-pong with a million objects for long enough that collections count. */
public final class Million {
  private static final int COUNT = 1_000_000;

  private Million() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          ObjectPlayer.of(world, Payload.particles(100)).run(3000);
          new Race(world, COUNT, 0)
              .add("C", new Baseline("Particle", "struct", COUNT))
              .add("OBJECTS", ObjectPlayer.of(world, Payload.particles(COUNT)))
              .runSingleTurns(2, 14);
        });
  }
}
