package dev.mpirecords.internal.ffi.call;

/** The peers of a rank's neighbour collectives, in the order of their blocks. */
public final class Neighborhood {
  public final int[] sources;
  public final int[] destinations;
  public final boolean isGrid;

  private Neighborhood(int[] sources, int[] destinations, boolean isGrid) {
    this.sources = sources;
    this.destinations = destinations;
    this.isGrid = isGrid;
  }

  /** Takes two ranks for each dimension, some of which may be {@code PROC_NULL}. */
  public static Neighborhood ofGrid(int[] neighbors) {
    return new Neighborhood(neighbors, neighbors, true);
  }

  /** Takes a rank for each edge. The sources must be in rising order. */
  public static Neighborhood ofGraph(int[] sources, int[] destinations) {
    return new Neighborhood(sources, destinations, false);
  }
}
