package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiMismatchException;
import java.lang.foreign.MemorySegment;

/** Moves a Java container of fixed-size elements to and from consecutive elements in memory. */
abstract class ElementSequence<C> {
  /** The longest array that every JVM can make. */
  static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  final FixedCodec<?> element;
  final Class<?> javaClass;
  final String name;

  ElementSequence(FixedCodec<?> element, Class<?> javaClass, String name) {
    this.element = element;
    this.javaClass = javaClass;
    this.name = name;
  }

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

  /** The values, or a copy of them if other threads may change their number. */
  C snapshot(C values) {
    return values;
  }

  abstract int length(C values);

  abstract void put(C values, int count, MemorySegment memory, long offset, boolean gapFree);

  abstract C get(int count, MemorySegment memory, long offset, boolean gapFree);

  /** Whether {@link #fill} can work with no new objects. */
  abstract boolean isMutable();

  /** Overwrites the first elements of the target. */
  abstract void fill(C target, int count, MemorySegment memory, long offset, boolean gapFree);
}
