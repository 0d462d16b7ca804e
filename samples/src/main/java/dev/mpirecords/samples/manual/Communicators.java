package dev.mpirecords.samples.manual;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Graph;
import dev.mpirecords.Group;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** The code in docs/communicators.md. */
final class Communicators {
  private Communicators() {}

  static void oneLeaderPerNode(Communicator world, Consumer<Communicator> work) {
    try (Communicator node = world.splitBySharedMemory()) {
      OptionalInt color = node.rank() == 0 ? OptionalInt.of(0) : OptionalInt.empty();
      Optional<Communicator> leaders = world.split(color, world.rank());
      leaders.ifPresent(work);
      leaders.ifPresent(Communicator::close);
    }
  }

  static Optional<Communicator> workers(Communicator world) {
    Group allButFirst = world.group().exclude(0);
    return world.create(allButFirst);
  }

  static void shift(Communicator world, MpiBuffer<Double> lastRow, MpiBuffer<Double> haloRow) {
    try (CartesianGrid grid = world.cartesian(new int[] {0, 0}, new boolean[] {false, true})) {
      CartesianGrid.Shift down = grid.shift(0, 1);
      grid.communicator().sendReceive(lastRow, down.destination(), 0, haloRow, down.source(), 0);
    }
  }

  static void halo(
      CartesianGrid grid, long rows, long columns, int steps, Consumer<MpiBuffer<Double>> stencil) {
    try (MpiBuffer<Double> field = MpiType.DOUBLE.allocate((rows + 2) * (columns + 2));
        PersistentRequest<?> halo = grid.halo(field, new long[] {rows, columns}, 1)) {
      for (int step = 0; step < steps; step++) {
        halo.start().await();
        stencil.accept(field);
      }
    }
  }

  static void graph(Communicator world, List<Integer> partners, List<String> letters) {
    try (Graph graph = world.graph(partners)) {
      List<Optional<String>> news = graph.neighborAllToAll(MpiType.STRING, letters);
      for (int edge = 0; edge < news.size(); edge++) {
        IO.println(graph.sources().get(edge) + " says " + news.get(edge).orElseThrow());
      }
    }
  }
}
