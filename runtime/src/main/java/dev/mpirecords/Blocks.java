package dev.mpirecords;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.collective.BlockLayout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a buffer is divided among ranks or neighbors: the counts and displacements of MPI's {@code v}
 * functions, in elements. It is immutable, so a solver can make it once for all its calls.
 */
public final class Blocks {
  private final BlockLayout layout;

  private Blocks(BlockLayout layout) {
    this.layout = layout;
  }

  static @Nullable BlockLayout layoutOf(@Nullable Blocks blocks) {
    return blocks == null ? null : blocks.layout;
  }

  /**
   * Makes blocks that follow each other from element 0.
   *
   * @param counts the elements in each block
   * @return the blocks
   */
  public static Blocks of(long... counts) {
    return new Blocks(BlockLayout.consecutive(counts.clone()));
  }

  /**
   * Does {@link #of(long...)} with ints.
   *
   * @param counts the elements in each block
   * @return the blocks
   */
  public static Blocks of(int[] counts) {
    long[] wide = new long[counts.length];
    Arrays.setAll(wide, i -> counts[i]);
    return of(wide);
  }

  /**
   * Does {@link #of(long...)} with a list, such as the result of {@code allGather(MpiType.LONG,
   * count)}.
   *
   * @param counts the elements in each block
   * @return the blocks
   */
  public static Blocks of(List<? extends Number> counts) {
    long[] wide = new long[counts.size()];
    Arrays.setAll(wide, i -> counts.get(i).longValue());
    return of(wide);
  }

  /**
   * Divides elements as evenly as can be. The first blocks take one more where there is a rest.
   *
   * @param total the number of elements
   * @param size the number of blocks, at least 1
   * @return blocks that follow each other from element 0
   */
  public static Blocks even(long total, int size) {
    if (total < 0 || size < 1) {
      throw new MpiUsageException(
          "%d elements cannot be divided into %d blocks. Give a total of 0 or more, and 1 block or more."
              .formatted(total, size));
    }
    long[] counts = new long[size];
    Arrays.setAll(counts, i -> total / size + (i < total % size ? 1 : 0));
    return of(counts);
  }

  /**
   * Places blocks of these counts elsewhere, in any order and with gaps. Blocks that are received
   * must not overlap.
   *
   * @param offsets the index of each block's first element
   * @return new blocks
   */
  public Blocks at(long... offsets) {
    return new Blocks(new BlockLayout(layout.counts, offsets.clone()));
  }

  /** {@return the number of blocks} */
  public int size() {
    return layout.counts.length;
  }

  /**
   * {@return the number of elements in a block}
   *
   * @param block from 0 to {@code size() - 1}
   */
  public long count(int block) {
    return layout.counts[block];
  }

  /**
   * {@return the index of a block's first element}
   *
   * @param block from 0 to {@code size() - 1}
   */
  public long offset(int block) {
    return layout.offsets[block];
  }

  /** {@return the sum of the counts} */
  public long total() {
    return layout.total;
  }

  @Override
  @SuppressWarnings("exports")
  public boolean equals(@Nullable Object other) {
    return other instanceof Blocks blocks
        && Arrays.equals(layout.counts, blocks.layout.counts)
        && Arrays.equals(layout.offsets, blocks.layout.offsets);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(layout.counts) + Arrays.hashCode(layout.offsets);
  }

  @Override
  public String toString() {
    return "blocks of " + Arrays.toString(layout.counts) + " at " + Arrays.toString(layout.offsets);
  }
}
