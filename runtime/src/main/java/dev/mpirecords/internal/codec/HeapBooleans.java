package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The tail of a {@code boolean[]}, for which the JDK has neither a segment nor a bulk copy. */
final class HeapBooleans {
  /** Stands in as the buffer's segment: on the heap, writable and always alive. */
  static final MemorySegment NO_SEGMENT = MemorySegment.ofArray(new byte[0]);

  private final boolean[] array;
  private final int start;

  HeapBooleans(boolean[] array, int start) {
    this.array = array;
    this.start = start;
  }

  HeapBooleans from(long index) {
    return new HeapBooleans(array, start + (int) index);
  }

  Boolean get(long index) {
    return array[start + (int) index];
  }

  void set(long index, Object value) {
    try {
      array[start + (int) index] = (Boolean) Require.value(value);
    } catch (FieldError e) {
      throw FieldError.report(e, "boolean");
    }
  }

  void copyOut(MemorySegment target, long offset, long count) {
    put(array, start, (int) count, target, offset);
  }

  void copyIn(MemorySegment source, long offset, long count) {
    try {
      fill(array, start, (int) count, source, offset);
    } catch (FieldError e) {
      throw FieldError.report(e, "boolean[]");
    }
  }

  void copyTo(HeapBooleans target, long count) {
    System.arraycopy(array, start, target.array, target.start, (int) count);
  }

  @SuppressWarnings("ReferenceEquality") // Only one and the same array can overlap.
  boolean overlaps(long count, HeapBooleans other, long otherCount) {
    return array == other.array
        && Math.max(start, other.start) < Math.min(start + count, other.start + otherCount);
  }

  static void put(boolean[] array, int start, int count, MemorySegment memory, long offset) {
    for (int i = 0; i < count; i++) {
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + i, array[start + i]);
    }
  }

  static void fill(boolean[] array, int start, int count, MemorySegment memory, long offset) {
    int i = 0;
    try {
      for (; i < count; i++) {
        array[start + i] = Require.bool(memory.get(ValueLayout.JAVA_BYTE, offset + i));
      }
    } catch (FieldError e) {
      throw FieldError.inElement(e, i);
    }
  }
}
