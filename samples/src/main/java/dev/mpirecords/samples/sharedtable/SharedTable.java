package dev.mpirecords.samples.sharedtable;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.window.SharedBuffer;

/** The ranks of each machine fill one table of sines together, and then all read all of it. */
final class SharedTable {
  private static final int STEPS = 1_000_000;
  private static final double STEP = Math.PI / STEPS;

  private SharedTable() {}

  static void main() {
    Mpi.run(SharedTable::fillAndUse);
  }

  private static void fillAndUse(Communicator world) {
    try (Communicator node = world.splitBySharedMemory()) {
      SharedBuffer<Double> table = SharedBuffer.allocate(node, MpiType.DOUBLE, STEPS);
      MpiBuffer<Double> sines = table.buffer();
      Blocks shares = Blocks.even(STEPS, node.size());
      long first = shares.offset(node.rank());
      for (long i = first; i < first + shares.count(node.rank()); i++) {
        sines.setDouble(i, Math.sin(i * STEP));
      }
      table.synchronize();
      check(sines);
      table.free();
    }
    if (world.rank() == 0) {
      IO.println("The shared table's integral is 2 on all " + world.size() + " ranks");
    }
  }

  private static void check(MpiBuffer<Double> sines) {
    double integral = 0;
    for (long i = 0; i < sines.count(); i++) {
      integral += sines.getDouble(i) * STEP;
    }
    if (Math.abs(integral - 2) > 1e-9) {
      throw new IllegalStateException("The sine's integral from 0 to pi came to " + integral);
    }
  }
}
