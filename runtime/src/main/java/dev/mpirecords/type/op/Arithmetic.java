package dev.mpirecords.type.op;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.type.layout.Primitive;
import dev.mpirecords.type.spi.CombineCode;
import java.lang.foreign.MemorySegment;

/**
 * Java's arithmetic for the built-in ops that MPI may compute differently: sums of 8 and 16 bits,
 * and the minimum and maximum of unsigned and floating-point numbers.
 */
public record Arithmetic(Reduction reduction, Primitive primitive) implements CombineCode {
  @Override
  public void combine(MemorySegment from, MemorySegment into, long start, long count) {
    MemorySegment a = from.asSlice(start);
    MemorySegment b = into.asSlice(start);
    boolean sum = reduction == Reduction.SUM;
    boolean max = reduction == Reduction.MAX;
    switch (primitive) {
      case INT8, UINT8 -> bytes(a, b, count, sum, max);
      case INT16, UINT16 -> shorts(a, b, count, sum, max);
      case UINT32 -> unsignedInts(a, b, count, max);
      case UINT64 -> unsignedLongs(a, b, count, max);
      case FLOAT -> floats(a, b, count, max);
      case DOUBLE -> doubles(a, b, count, max);
      default -> throw new AssertionError(this);
    }
  }

  private static void bytes(
      MemorySegment from, MemorySegment into, long count, boolean sum, boolean max) {
    for (long i = 0; i < count; i++) {
      int a = Byte.toUnsignedInt(from.get(JAVA_BYTE, i));
      int b = Byte.toUnsignedInt(into.get(JAVA_BYTE, i));
      into.set(JAVA_BYTE, i, (byte) (sum ? a + b : max ? Math.max(a, b) : Math.min(a, b)));
    }
  }

  private static void shorts(
      MemorySegment from, MemorySegment into, long count, boolean sum, boolean max) {
    for (long i = 0; i < count; i++) {
      int a = Short.toUnsignedInt(from.getAtIndex(JAVA_SHORT_UNALIGNED, i));
      int b = Short.toUnsignedInt(into.getAtIndex(JAVA_SHORT_UNALIGNED, i));
      into.setAtIndex(
          JAVA_SHORT_UNALIGNED, i, (short) (sum ? a + b : max ? Math.max(a, b) : Math.min(a, b)));
    }
  }

  private static void unsignedInts(
      MemorySegment from, MemorySegment into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      int a = from.getAtIndex(JAVA_INT_UNALIGNED, i);
      int b = into.getAtIndex(JAVA_INT_UNALIGNED, i);
      into.setAtIndex(JAVA_INT_UNALIGNED, i, (Integer.compareUnsigned(a, b) > 0) == max ? a : b);
    }
  }

  private static void unsignedLongs(
      MemorySegment from, MemorySegment into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      long a = from.getAtIndex(JAVA_LONG_UNALIGNED, i);
      long b = into.getAtIndex(JAVA_LONG_UNALIGNED, i);
      into.setAtIndex(JAVA_LONG_UNALIGNED, i, (Long.compareUnsigned(a, b) > 0) == max ? a : b);
    }
  }

  private static void floats(MemorySegment from, MemorySegment into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      float a = from.getAtIndex(JAVA_FLOAT_UNALIGNED, i);
      float b = into.getAtIndex(JAVA_FLOAT_UNALIGNED, i);
      into.setAtIndex(JAVA_FLOAT_UNALIGNED, i, max ? Math.max(a, b) : Math.min(a, b));
    }
  }

  private static void doubles(MemorySegment from, MemorySegment into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      double a = from.getAtIndex(JAVA_DOUBLE_UNALIGNED, i);
      double b = into.getAtIndex(JAVA_DOUBLE_UNALIGNED, i);
      into.setAtIndex(JAVA_DOUBLE_UNALIGNED, i, max ? Math.max(a, b) : Math.min(a, b));
    }
  }
}
