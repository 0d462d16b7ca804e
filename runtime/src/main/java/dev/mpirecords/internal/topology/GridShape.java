package dev.mpirecords.internal.topology;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.Envelope;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** The arithmetic of a Cartesian grid, whose row-major numbering MPI fixes (section 9.2). */
public final class GridShape {
  private final int[] dimensions;
  private final boolean[] periodic;

  private GridShape(int[] dimensions, boolean[] periodic) {
    this.dimensions = dimensions;
    this.periodic = periodic;
  }

  /** Lays out these ranks, with {@code balance} choosing the dimensions that are 0. */
  public static GridShape of(
      int ranks, int[] dimensions, boolean[] periodic, UnaryOperator<int[]> balance) {
    if (dimensions.length == 0 || periodic.length != dimensions.length) {
      throw new MpiUsageException(
          "The grid has %d dimensions and %d periodic flags. Give one dimension or more, and a flag for each."
              .formatted(dimensions.length, periodic.length));
    }
    int left = ranks;
    boolean open = false;
    for (int length : dimensions) {
      if (length < 0 || (length > 0 && left % length != 0)) {
        throw misfit(ranks, dimensions);
      }
      left /= Math.max(length, 1);
      open |= length == 0;
    }
    if (!open && left != 1) {
      throw misfit(ranks, dimensions);
    }
    return new GridShape(balance.apply(dimensions), periodic.clone());
  }

  private static MpiUsageException misfit(int ranks, int[] dimensions) {
    return new MpiUsageException(
        "A grid of %s cannot hold exactly %d ranks. Give 0 for a dimension that MPI should choose, or split off the ranks that the grid needs."
            .formatted(Arrays.toString(dimensions), ranks));
  }

  public GridShape keeping(boolean[] kept) {
    requireOnePerDimension(kept.length, "flags");
    int[] lengths = new int[kept.length];
    boolean[] wraps = new boolean[kept.length];
    int count = 0;
    for (int d = 0; d < kept.length; d++) {
      if (kept[d]) {
        lengths[count] = dimensions[d];
        wraps[count++] = periodic[d];
      }
    }
    if (count == 0) {
      throw new MpiUsageException("A subgrid keeps no dimension. Keep one, or use Mpi.self().");
    }
    return new GridShape(Arrays.copyOf(lengths, count), Arrays.copyOf(wraps, count));
  }

  public int[] dimensions() {
    return dimensions.clone();
  }

  public boolean[] periodic() {
    return periodic.clone();
  }

  public int[] coordinatesOf(int rank) {
    int[] coordinates = new int[dimensions.length];
    int rest = rank;
    for (int d = dimensions.length - 1; d >= 0; d--) {
      coordinates[d] = rest % dimensions[d];
      rest /= dimensions[d];
    }
    if (rank < 0 || rest != 0) {
      throw new MpiUsageException(
          "The " + this + " has no rank " + rank + ". Check for PROC_NULL first.");
    }
    return coordinates;
  }

  public int rankAt(int[] coordinates) {
    requireOnePerDimension(coordinates.length, "coordinates");
    int rank = 0;
    for (int d = 0; d < dimensions.length; d++) {
      int place = place(d, coordinates[d]);
      if (place < 0) {
        return Envelope.PROC_NULL;
      }
      rank = rank * dimensions[d] + place;
    }
    return rank;
  }

  /** The coordinate within the grid, or -1 beyond an edge. */
  int place(int dimension, long coordinate) {
    int wrapped = Math.floorMod(coordinate, dimensions[dimension]);
    return periodic[dimension] || wrapped == coordinate ? wrapped : -1;
  }

  /** The rank that lies these steps from another. */
  public int moved(int rank, int dimension, long steps) {
    if (dimension < 0 || dimension >= dimensions.length) {
      throw new MpiUsageException(
          "The " + this + " has no dimension " + dimension + ". Dimensions count from 0.");
    }
    int[] coordinates = coordinatesOf(rank);
    coordinates[dimension] = place(dimension, coordinates[dimension] + steps);
    return rankAt(coordinates);
  }

  public int[] neighbors(int rank) {
    int[] neighbors = new int[2 * dimensions.length];
    Arrays.setAll(neighbors, i -> moved(rank, i / 2, i % 2 == 0 ? -1 : 1));
    return neighbors;
  }

  private void requireOnePerDimension(int given, String what) {
    if (given != dimensions.length) {
      throw new MpiUsageException(
          "There are %d %s for the %s. Give one for each dimension.".formatted(given, what, this));
    }
  }

  @Override
  public String toString() {
    return "grid of " + Arrays.toString(dimensions);
  }
}
