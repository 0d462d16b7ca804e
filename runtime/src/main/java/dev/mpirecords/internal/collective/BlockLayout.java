package dev.mpirecords.internal.collective;

import dev.mpirecords.error.MpiUsageException;
import java.util.Arrays;

/** The counts and offsets of a {@link dev.mpirecords.Blocks}, and what calls ask about them. */
public final class BlockLayout {
  /** Far more than any memory, and low enough that no sum overflows. */
  private static final long MOST_ELEMENTS = 1L << 60;

  public final long[] counts;
  public final long[] offsets;
  public final long total;

  /** One past the last element of any block. */
  public final long end;

  public final boolean overlapping;

  /** Takes over the arrays. */
  public BlockLayout(long[] counts, long[] offsets) {
    if (offsets.length != counts.length) {
      throw new MpiUsageException(
          "There are %d counts but %d offsets. Give one of each per block."
              .formatted(counts.length, offsets.length));
    }
    long sum = 0;
    long last = 0;
    for (int i = 0; i < counts.length; i++) {
      sum += checked("count", counts, i, MOST_ELEMENTS - sum);
      checked("offset", offsets, i, MOST_ELEMENTS);
      last = counts[i] == 0 ? last : Math.max(last, offsets[i] + counts[i]);
    }
    this.counts = counts;
    this.offsets = offsets;
    total = sum;
    end = last;
    overlapping = overlap(counts, offsets);
  }

  /** Blocks that follow each other from element 0. */
  public static BlockLayout consecutive(long[] counts) {
    long[] offsets = new long[counts.length];
    for (int i = 1; i < counts.length; i++) {
      offsets[i] = offsets[i - 1] + counts[i - 1];
    }
    return new BlockLayout(counts, offsets);
  }

  private static long checked(String what, long[] values, int block, long most) {
    long value = values[block];
    if (value < 0 || value > most) {
      throw new MpiUsageException(
          "The %s of block %d is %d. Counts and offsets are numbers of elements, from 0 to 2^60 in all."
              .formatted(what, block, value));
    }
    return value;
  }

  /** Blocks are disjoint exactly if, with starts and ends each sorted, the two alternate. */
  private static boolean overlap(long[] counts, long[] offsets) {
    long[] starts = new long[counts.length];
    long[] ends = new long[counts.length];
    for (int i = 0; i < counts.length; i++) {
      starts[i] = counts[i] == 0 ? 0 : offsets[i];
      ends[i] = starts[i] + counts[i];
    }
    Arrays.sort(starts);
    Arrays.sort(ends);
    for (int i = 1; i < starts.length; i++) {
      if (starts[i] < ends[i - 1]) {
        return true;
      }
    }
    return false;
  }

  public boolean isConsecutive() {
    return Arrays.equals(offsets, consecutive(counts).offsets);
  }
}
