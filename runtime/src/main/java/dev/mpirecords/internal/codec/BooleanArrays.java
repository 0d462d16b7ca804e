package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Copies {@code boolean} arrays, for which the JDK has neither a segment nor a bulk copy. */
final class BooleanArrays {
  private BooleanArrays() {}

  public static void put(boolean[] array, int start, int count, MemorySegment memory, long offset) {
    for (int i = 0; i < count; i++) {
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + i, array[start + i]);
    }
  }

  public static void fill(
      boolean[] array, int start, int count, MemorySegment memory, long offset) {
    int i = 0;
    try {
      for (; i < count; i++) {
        array[start + i] = FieldError.requireBoolean(memory.get(ValueLayout.JAVA_BYTE, offset + i));
      }
    } catch (FieldError e) {
      throw FieldError.inElement(e, i);
    }
  }
}
