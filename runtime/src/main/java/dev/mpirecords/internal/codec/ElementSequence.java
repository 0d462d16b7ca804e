package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiMismatchException;
import java.lang.foreign.MemorySegment;

/** Moves a Java container of fixed-size elements to and from consecutive elements in memory. */
interface ElementSequence<C> {
  /** The longest array that every JVM can make. */
  int MAX_LENGTH = Integer.MAX_VALUE - 8;

  static MpiMismatchException tooMany(long count, long capacity, Object type) {
    return new MpiMismatchException(
        "A message of "
            + count
            + " elements does not fit a "
            + type
            + " that holds "
            + capacity
            + ". Receive it into a larger one, or as a new value.");
  }

  FixedCodec<?> element();

  Class<?> javaClass();

  /** The values, or a copy of them if other threads may change their number. */
  default C snapshot(C values) {
    return values;
  }

  int length(C values);

  void put(C values, int count, MemorySegment memory, long offset, boolean gapFree);

  C get(int count, MemorySegment memory, long offset, boolean gapFree);

  /** Whether {@link #fill} can work with no new objects. */
  boolean isMutable();

  /** Overwrites the first elements of the target. */
  void fill(C target, int count, MemorySegment memory, long offset, boolean gapFree);
}
