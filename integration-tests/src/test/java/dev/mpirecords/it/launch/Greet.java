package dev.mpirecords.it.launch;

import dev.mpirecords.Mpi;
import dev.mpirecords.internal.ffi.abi.Library;

/** Says which library it runs on, in one line. */
final class Greet {
  private Greet() {}

  static void main() {
    Mpi.run(
        world -> {
          world.barrier();
          if (world.rank() == 0) {
            Library library = Library.loaded();
            IO.println(world.size() + " on " + library.path() + " as " + library.abi().name());
          }
        });
  }
}
