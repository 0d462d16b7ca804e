package dev.mpirecords.samples.heat;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Mpi;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * The heat equation on a plate whose edges are held at 0, with one tile of the plate per rank of a
 * Cartesian grid.
 *
 * <p>The arguments are the step to end at and, if wanted, a checkpoint. The run goes on from that
 * if it exists, and saves itself there. Rank 0 repeats the whole run alone and compares.
 */
public final class Heat {
  private static final int ROWS = 61;
  private static final int COLUMNS = 47;

  private Heat() {}

  public static void main(String[] args) {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 500;
    Optional<Path> checkpoint = Arrays.stream(args).skip(1).map(Path::of).findFirst();
    Mpi.run(
        world -> {
          try (CartesianGrid grid =
              world.cartesian(new int[] {0, 0}, new boolean[] {false, false})) {
            Tile tile = initialTile(grid);
            checkpoint.filter(Files::exists).ifPresent(tile::restore);
            int first = tile.step();
            double[] plate = solve(grid, tile, steps);
            checkpoint.ifPresent(tile::save);
            if (world.rank() == 0) {
              requireSameOnOneRank(plate, tile.step());
              System.out.printf(
                  Locale.ROOT,
                  "Steps %d to %d on a %s, hottest cell %.3f: the same as on one rank%n",
                  first,
                  tile.step(),
                  grid,
                  Arrays.stream(plate).max().orElseThrow());
            }
          }
        });
  }

  private static void requireSameOnOneRank(double[] plate, int steps) {
    try (CartesianGrid alone = Mpi.self().cartesian(new int[2], new boolean[2])) {
      if (!Arrays.equals(plate, solve(alone, initialTile(alone), steps))) {
        throw new IllegalStateException("The plate differs from that of one rank.");
      }
    }
  }

  private static Tile initialTile(CartesianGrid grid) {
    return new Tile(grid, ROWS, COLUMNS, (row, column) -> (row * 7 + column * column) % 100);
  }

  /** Returns the whole plate on rank 0. */
  private static double[] solve(CartesianGrid grid, Tile tile, int lastStep) {
    while (tile.step() < lastStep) {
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
