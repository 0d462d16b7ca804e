package dev.mpirecords.samples.manual;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Comparator;

/** The snippets of docs/reductions.md. */
final class Reductions {
  private Reductions() {}

  static void main() {
    Mpi.run(Reductions::builtIn);
  }

  private static void builtIn(Communicator world) {
    double residual = 1.0 / (world.rank() + 1);
    long rows = 100;
    double[] histogram = new double[16];
    double worst = world.allReduce(MpiType.DOUBLE, residual, Op.max());
    long firstRow = world.exclusiveScan(MpiType.LONG, rows, Op.sum(), 0L);
    world.allReduceInPlace(MpiBuffer.of(histogram), Op.sum());
    IO.println("The worst residual is " + worst + ", and this rank starts at row " + firstRow);
  }

  static String longest(Communicator world, String word) {
    return world.allReduce(MpiType.STRING, word, Op.maxBy(Comparator.comparingInt(String::length)));
  }
}
