package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Particle;

/** Says when its first message has arrived. With an argument, it is an empty program. */
public final class FirstMessage {
  private FirstMessage() {}

  public static void main(String[] arguments) {
    if (arguments.length > 0) {
      System.out.println("arrived");
      return;
    }
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            world.send(Particle.numbered(7), 1, 1);
          } else if (world.receive(Particle.class, 0, 1).id() == 7) {
            System.out.println("arrived");
          }
        });
  }
}
