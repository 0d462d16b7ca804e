package dev.mpirecords.samples.manual;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.window.Window;

/** The snippets of docs/windows.md. */
final class WindowsManual {
  private WindowsManual() {}

  static void main() {
    Mpi.run(WindowsManual::tally);
  }

  private static void tally(Communicator world) {
    int right = (world.rank() + 1) % world.size();
    Window<Tally> tallies = Window.allocate(world, TallyMpi.TYPE, 10);
    tallies.put(new Tally(1, 0.5), right, 3);
    tallies.synchronize();
    IO.println(tallies.local().get(3));

    tallies.update(0, 7, old -> new Tally(old.count() + 1, old.worst()));
    tallies.update(new Tally(1, 0.25), TallyMpi.REDUCE, 0, 7);
    tallies.free();
  }
}
