package dev.mpirecords;

import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.topology.GridShape;
import dev.mpirecords.internal.topology.Halo;
import dev.mpirecords.type.MpiBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranks laid out on a grid, from {@link Communicator#cartesian}. Ranks count through the grid with
 * the last dimension varying fastest.
 *
 * <p>A rank has two neighbors per dimension. Their order, in {@link #neighbors} and in every verb
 * here, is lower then higher in dimension 0, lower then higher in dimension 1, and so on. The verbs
 * are collective: every rank of the grid must call them.
 */
@SuppressWarnings("exports")
public final class CartesianGrid implements NeighborCollectives, AutoCloseable {
  /**
   * The two ends of a shift, ready for {@code sendReceive}. Each is {@link Communicator#PROC_NULL}
   * beyond the edge of a dimension that is not periodic.
   *
   * @param source the rank whose data the shift brings to the caller
   * @param destination the rank to which it takes the caller's
   */
  public record Shift(int source, int destination) {}

  final Neighborhood neighbors;
  private final Communicator communicator;
  private final GridShape shape;

  CartesianGrid(Communicator communicator, GridShape shape) {
    neighbors = Neighborhood.ofGrid(shape.neighbors(communicator.rank()));
    this.communicator = communicator;
    this.shape = shape;
  }

  /** {@return the grid's ranks, for all other verbs; it is closed with the grid} */
  public Communicator communicator() {
    return communicator;
  }

  /** {@return the number of ranks along each dimension, in a new array} */
  public int[] dimensions() {
    return shape.dimensions();
  }

  /** {@return whether each dimension wraps around, in a new array} */
  public boolean[] periodic() {
    return shape.periodic();
  }

  /** {@return the caller's position along each dimension} */
  public int[] coordinates() {
    return coordinatesOf(communicator.rank());
  }

  /**
   * {@return a rank's position along each dimension}
   *
   * @param rank a rank of the grid
   */
  public int[] coordinatesOf(int rank) {
    return shape.coordinatesOf(rank);
  }

  /**
   * Finds the rank at a position. Periodic dimensions wrap around.
   *
   * @param coordinates one for each dimension
   * @return the rank, or {@link Communicator#PROC_NULL} beyond an edge
   */
  public int rankAt(int... coordinates) {
    return shape.rankAt(coordinates);
  }

  /**
   * Finds the caller's partners when all data moves along one dimension.
   *
   * @param dimension from 0
   * @param steps how far, towards higher coordinates if positive
   * @return where the caller's data comes from and goes
   */
  public Shift shift(int dimension, int steps) {
    int rank = communicator.rank();
    return new Shift(
        shape.moved(rank, dimension, -(long) steps), shape.moved(rank, dimension, steps));
  }

  /** {@return the caller's neighbors, with {@link Communicator#PROC_NULL} beyond an edge} */
  public List<Integer> neighbors() {
    return Arrays.stream(neighbors.sources).boxed().toList();
  }

  /**
   * Cuts the grid into grids of fewer dimensions, such as its rows. Every rank must call it.
   *
   * @param kept for each dimension, whether the new grids have it; at least one must be true
   * @return the one that holds the caller, which the caller should close
   */
  public CartesianGrid subgrid(boolean... kept) {
    return communicator.subgrid(shape, kept);
  }

  /**
   * Sets up the exchange of a field's ghost cells. Each round fills every ghost, on faces, edges
   * and corners, from the rank that owns that cell. Ghosts beyond the edge of a dimension that is
   * not periodic are left as they are. This call is collective, and every rank must be Java and
   * start every round. No tag or wildcard of the caller's can meet the messages.
   *
   * <p>While a round is pending, leave the ghosts alone and do not write the cells that other ranks
   * get.
   *
   * @param field this rank's cells inside their ghosts, with the last dimension varying fastest
   * @param shape the number of own cells along each dimension, so that the field holds the product
   *     of {@code shape[d] + 2 * width}; if it holds the product of {@code shape}, the lengths are
   *     taken to include the ghosts
   * @param width the ghosts on each side, the same on all ranks
   * @return a request to start for each exchange, which the caller should close before the field
   * @throws dev.mpirecords.error.MpiUsageException on every rank, if any gives a field that does
   *     not fit its shape
   * @throws dev.mpirecords.error.MpiMismatchException on every rank, if they differ in width or
   *     type, or two neighbors in the size of their face
   */
  public PersistentRequest<@Nullable Void> halo(MpiBuffer<?> field, long[] shape, int width) {
    return Halo.of(communicator.state, this.shape, field, shape, width);
  }

  /**
   * Does {@link #halo(MpiBuffer, long[], int)} with lengths that are ints.
   *
   * @param field this rank's cells inside their ghosts, with the last dimension varying fastest
   * @param shape the number of own cells along each dimension
   * @param width the ghosts on each side, the same on all ranks
   * @return a request to start for each exchange, which the caller should close before the field
   */
  public PersistentRequest<@Nullable Void> halo(MpiBuffer<?> field, int[] shape, int width) {
    // A null is refused where the other ranks hear of it.
    long[] lengths = shape == null ? null : Arrays.stream(shape).asLongStream().toArray();
    return Halo.of(communicator.state, this.shape, field, lengths, width);
  }

  /** Does {@link Communicator#close} on the grid's communicator. */
  @Override
  public void close() {
    communicator.close();
  }

  @Override
  public String toString() {
    return shape.toString();
  }
}
