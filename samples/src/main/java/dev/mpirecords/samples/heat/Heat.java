package dev.mpirecords.samples.heat;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Mpi;
import java.util.Arrays;
import java.util.Locale;

/**
 * The heat equation on a plate whose edges are held at 0, with one tile of the plate per rank of a
 * Cartesian grid. The argument is the number of steps. Rank 0 repeats the run alone and compares.
 */
public final class Heat {
  private static final int ROWS = 61;
  private static final int COLUMNS = 47;

  private Heat() {}

  public static void main(String[] args) {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 500;
    Mpi.run(
        world -> {
          try (CartesianGrid grid =
              world.cartesian(new int[] {0, 0}, new boolean[] {false, false})) {
            double[] plate = solve(grid, steps);
            if (world.rank() == 0) {
              requireSameOnOneRank(plate, steps);
              System.out.printf(
                  Locale.ROOT,
                  "%d steps on a %s, hottest cell %.3f: the same as on one rank%n",
                  steps,
                  grid,
                  Arrays.stream(plate).max().orElseThrow());
            }
          }
        });
  }

  private static void requireSameOnOneRank(double[] plate, int steps) {
    try (CartesianGrid alone = Mpi.self().cartesian(new int[2], new boolean[2])) {
      if (!Arrays.equals(plate, solve(alone, steps))) {
        throw new IllegalStateException("The plate differs from that of one rank.");
      }
    }
  }

  /** Returns the whole plate on rank 0. */
  private static double[] solve(CartesianGrid grid, int steps) {
    Tile tile = new Tile(grid, ROWS, COLUMNS, (row, column) -> (row * 7 + column * column) % 100);
    for (int step = 0; step < steps; step++) {
      tile.exchangeHalo();
      tile.diffuse();
    }
    double[] plate = new double[ROWS * COLUMNS];
    for (Tile.Patch patch : grid.communicator().gather(Tile_PatchMpi.TYPE, tile.patch(), 0)) {
      for (int i = 0; i < patch.cells().size(); i++) {
        int row = patch.top() + i / patch.columns();
        plate[row * COLUMNS + patch.left() + i % patch.columns()] = patch.cells().get(i);
      }
    }
    return plate;
  }
}
