package dev.mpirecords.internal.topology;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.datatype.model.Copier;
import java.lang.foreign.MemorySegment;

/**
 * Copies a run of cells from each of a few rows, between two buffers of one type.
 *
 * @param byAddress whether both are native memory that cannot be freed meanwhile. The checks of a
 *     buffer's own segment would double the time of short runs
 */
record RowCopy<T>(Buffer<T> source, Buffer<T> target, long extent, boolean byAddress) {
  @SuppressWarnings("restricted")
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** Up to this many words, a pass for each is faster than a bulk copy for each row. */
  private static final int MOST_PASSES = 7;

  /** Places, steps and the length count cells. */
  void copy(long from, long fromStep, long to, long toStep, long length, int rows) {
    if (source.hasSegment() && target.hasSegment()) {
      copyBytes(
          from * extent, fromStep * extent, to * extent, toStep * extent, length * extent, rows);
      return;
    }
    for (int row = 0; row < rows; row++) {
      source.slice(from + row * fromStep, length).copyTo(target.slice(to + row * toStep, length));
    }
  }

  private void copyBytes(long from, long fromStep, long to, long toStep, long bytes, int rows) {
    long word = bytes % Long.BYTES == 0 ? Long.BYTES : Integer.BYTES;
    long size = bytes % Integer.BYTES == 0 && bytes <= MOST_PASSES * word ? word : bytes;
    for (long at = 0; at < bytes; at += size) {
      if (byAddress && size == Long.BYTES) {
        copyLongs(source.address() + from + at, fromStep, target.address() + to + at, toStep, rows);
      } else if (byAddress && size == Integer.BYTES) {
        copyInts(source.address() + from + at, fromStep, target.address() + to + at, toStep, rows);
      } else {
        Copier.copy(
            source.unconfined(),
            from + at,
            fromStep,
            target.unconfined(),
            to + at,
            toStep,
            size,
            rows);
      }
    }
  }

  private static void copyLongs(long from, long fromStep, long to, long toStep, int rows) {
    long read = from;
    long written = to;
    for (int row = 0; row < rows; row++, read += fromStep, written += toStep) {
      ALL.set(JAVA_LONG_UNALIGNED, written, ALL.get(JAVA_LONG_UNALIGNED, read));
    }
  }

  private static void copyInts(long from, long fromStep, long to, long toStep, int rows) {
    long read = from;
    long written = to;
    for (int row = 0; row < rows; row++, read += fromStep, written += toStep) {
      ALL.set(JAVA_INT_UNALIGNED, written, ALL.get(JAVA_INT_UNALIGNED, read));
    }
  }
}
