package dev.mpirecords.internal.reduce;

import static dev.mpirecords.internal.ffi.call.UserOp.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.ffi.call.UserOp;
import dev.mpirecords.internal.layout.Primitive;

/**
 * Java's arithmetic for the built-in ops that MPI may compute differently: sums of 8 and 16 bits,
 * and the minimum and maximum of unsigned and floating-point numbers.
 */
record Arithmetic(Reduction reduction, Primitive primitive) implements UserOp.Callback {
  @Override
  public void combine(long from, long into, int count) {
    boolean sum = reduction == Reduction.SUM;
    boolean max = reduction == Reduction.MAX;
    switch (primitive) {
      case INT8, UINT8 -> bytes(from, into, count, sum, max);
      case INT16, UINT16 -> shorts(from, into, count, sum, max);
      case UINT32 -> unsignedInts(from, into, count, max);
      case UINT64 -> unsignedLongs(from, into, count, max);
      case FLOAT -> floats(from, into, count, max);
      case DOUBLE -> doubles(from, into, count, max);
      default -> throw new AssertionError(this);
    }
  }

  private static void bytes(long from, long into, long count, boolean sum, boolean max) {
    for (long i = 0; i < count; i++) {
      int a = Byte.toUnsignedInt(MEMORY.get(JAVA_BYTE, from + i));
      int b = Byte.toUnsignedInt(MEMORY.get(JAVA_BYTE, into + i));
      MEMORY.set(JAVA_BYTE, into + i, (byte) (sum ? a + b : max ? Math.max(a, b) : Math.min(a, b)));
    }
  }

  private static void shorts(long from, long into, long count, boolean sum, boolean max) {
    for (long i = 0; i < count; i++) {
      int a = Short.toUnsignedInt(MEMORY.get(JAVA_SHORT_UNALIGNED, from + i * Short.BYTES));
      int b = Short.toUnsignedInt(MEMORY.get(JAVA_SHORT_UNALIGNED, into + i * Short.BYTES));
      MEMORY.set(
          JAVA_SHORT_UNALIGNED,
          into + i * Short.BYTES,
          (short) (sum ? a + b : max ? Math.max(a, b) : Math.min(a, b)));
    }
  }

  private static void unsignedInts(long from, long into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      int a = MEMORY.get(JAVA_INT_UNALIGNED, from + i * Integer.BYTES);
      int b = MEMORY.get(JAVA_INT_UNALIGNED, into + i * Integer.BYTES);
      MEMORY.set(
          JAVA_INT_UNALIGNED,
          into + i * Integer.BYTES,
          (Integer.compareUnsigned(a, b) > 0) == max ? a : b);
    }
  }

  private static void unsignedLongs(long from, long into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      long a = MEMORY.get(JAVA_LONG_UNALIGNED, from + i * Long.BYTES);
      long b = MEMORY.get(JAVA_LONG_UNALIGNED, into + i * Long.BYTES);
      MEMORY.set(
          JAVA_LONG_UNALIGNED,
          into + i * Long.BYTES,
          (Long.compareUnsigned(a, b) > 0) == max ? a : b);
    }
  }

  private static void floats(long from, long into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      float a = MEMORY.get(JAVA_FLOAT_UNALIGNED, from + i * Float.BYTES);
      float b = MEMORY.get(JAVA_FLOAT_UNALIGNED, into + i * Float.BYTES);
      MEMORY.set(
          JAVA_FLOAT_UNALIGNED, into + i * Float.BYTES, max ? Math.max(a, b) : Math.min(a, b));
    }
  }

  private static void doubles(long from, long into, long count, boolean max) {
    for (long i = 0; i < count; i++) {
      double a = MEMORY.get(JAVA_DOUBLE_UNALIGNED, from + i * Double.BYTES);
      double b = MEMORY.get(JAVA_DOUBLE_UNALIGNED, into + i * Double.BYTES);
      MEMORY.set(
          JAVA_DOUBLE_UNALIGNED, into + i * Double.BYTES, max ? Math.max(a, b) : Math.min(a, b));
    }
  }
}
