package dev.mpirecords.file;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.file.format.ArrayHeader;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The block of a grid that one rank holds. The rank's buffer has the block's cells in C order, so
 * the last index runs fastest. A region is immutable.
 */
public final class Region {
  private final long[] shape;
  private final long[] start;
  private final long[] count;
  private final long ghosts;

  private Region(long[] shape, long[] start, long[] count, long ghosts) {
    this.shape = shape;
    this.start = start;
    this.count = count;
    this.ghosts = ghosts;
    int axes = shape.length;
    if (axes < 1
        || axes > ArrayHeader.MAX_DIMENSIONS
        || start.length != axes
        || count.length != axes) {
      throw refusal(
          "Give the shape, the start and the count the same number of lengths, from 1 to 64");
    }
    for (int axis = 0; axis < axes; axis++) {
      if (start[axis] < 0
          || count[axis] < 0
          || shape[axis] < 0
          || count[axis] > shape[axis] - start[axis]) {
        throw refusal(
            "Along dimension " + axis + ", keep it inside the grid and give nothing negative");
      }
    }
    if (ghosts < 0) {
      throw refusal("Give a width of 0 or more");
    }
    try {
      long border = Math.multiplyExact(2, ghosts);
      var _ =
          ArrayHeader.product(
              Arrays.stream(shape).mapToObj(n -> Math.addExact(n, border)).toList());
    } catch (ArithmeticException _) {
      throw refusal("Give a grid of fewer than 2^63 cells");
    }
  }

  private MpiUsageException refusal(String remedy) {
    return new MpiUsageException("There is no " + this + ". " + remedy + ".");
  }

  /**
   * Makes a region with no ghosts.
   *
   * @param shape the whole grid's length in each dimension
   * @param start the index of the region's first cell in each dimension
   * @param count the region's length in each dimension; a 0 makes it empty
   * @return the region
   */
  public static Region of(long[] shape, long[] start, long[] count) {
    return new Region(shape.clone(), start.clone(), count.clone(), 0);
  }

  /**
   * Says that the buffer has a border around the region, which is neither written nor read.
   *
   * @param width the cells of the border on each side, in every dimension
   * @return a new region, whose buffer is {@code count + 2 * width} long in each dimension
   */
  public Region withGhosts(long width) {
    return new Region(shape, start, count, width);
  }

  /** {@return the whole grid's length in each dimension} */
  public long[] shape() {
    return shape.clone();
  }

  /** {@return the index of the first cell in each dimension} */
  public long[] start() {
    return start.clone();
  }

  /** {@return the length in each dimension, without ghosts} */
  public long[] count() {
    return count.clone();
  }

  /** {@return the width of the buffer's border} */
  public long ghosts() {
    return ghosts;
  }

  @Override
  @SuppressWarnings("exports")
  public boolean equals(@Nullable Object other) {
    return other instanceof Region region
        && Arrays.equals(shape, region.shape)
        && Arrays.equals(start, region.start)
        && Arrays.equals(count, region.count)
        && ghosts == region.ghosts;
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        Arrays.hashCode(shape), Arrays.hashCode(start), Arrays.hashCode(count), ghosts);
  }

  @Override
  public String toString() {
    return "region of %s cells at %s in a grid of %s%s"
        .formatted(
            Arrays.toString(count),
            Arrays.toString(start),
            Arrays.toString(shape),
            ghosts == 0 ? "" : " with ghosts of width " + ghosts);
  }
}
