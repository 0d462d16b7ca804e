package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.Staging;
import java.lang.foreign.MemorySegment;

/**
 * How a value travels: as one fixed-size element, as a sequence of them, or, if its type is
 * variable-size, as a sequence of bytes. Warm calls allocate nothing but the loaded value.
 */
public interface Framing<T> {
  /** What the elements of a message are. */
  enum Kind {
    /** Exactly one element, the value. */
    SINGLE,
    /** Any number of elements, which make a list, an array or a C string. */
    SEQUENCE,
    /** The bytes of a variable-size value, after a header. */
    ENCODED
  }

  /** Where a stored value lies. */
  interface Sink {
    /** Takes over a block that starts with {@code count} elements. */
    void accept(Staging staging, long count);
  }

  /** The type of the elements that MPI sees. */
  FixedCodec<?> element();

  Kind kind();

  /**
   * Writes a value into a staging block and hands that to the sink. If this throws, the sink gets
   * nothing and no block is lost.
   *
   * @param gapFree whether elements have their gap-free layout instead of their own
   */
  void store(T value, boolean gapFree, Sink sink);

  /** Reads the value that {@code count} elements at {@code offset} make. */
  T load(MemorySegment memory, long offset, long count, boolean gapFree);

  /**
   * How many elements {@link #loadInto} can put into this object.
   *
   * @throws dev.mpirecords.error.MpiUsageException if objects of this type cannot be refilled
   */
  long capacityOf(T target);

  /**
   * Overwrites the target, or its first {@code count} elements, with no allocation. Null elements
   * and immutable fields get new objects. Invalid bytes may leave the target partly overwritten.
   */
  void loadInto(T target, MemorySegment memory, long offset, long count, boolean gapFree);
}
