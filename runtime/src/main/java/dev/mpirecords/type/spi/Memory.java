package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.Require;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reads and writes primitives at any alignment, in the machine's byte order. */
public final class Memory {
  private Memory() {}

  /** Writes a C {@code bool}. */
  public static void putBoolean(MemorySegment memory, long offset, boolean value) {
    putByte(memory, offset, value ? (byte) 1 : (byte) 0);
  }

  /** Reads a C {@code bool}, and refuses any byte but 0 and 1. */
  public static boolean getBoolean(MemorySegment memory, long offset) {
    return Require.bool(getByte(memory, offset));
  }

  /** Writes a {@code byte}. */
  public static void putByte(MemorySegment memory, long offset, byte value) {
    memory.set(ValueLayout.JAVA_BYTE, offset, value);
  }

  /** Reads a {@code byte}. */
  public static byte getByte(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_BYTE, offset);
  }

  /** Writes a {@code short}. */
  public static void putShort(MemorySegment memory, long offset, short value) {
    memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, value);
  }

  /** Reads a {@code short}. */
  public static short getShort(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
  }

  /** Writes a {@code char}. */
  public static void putChar(MemorySegment memory, long offset, char value) {
    memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset, value);
  }

  /** Reads a {@code char}. */
  public static char getChar(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset);
  }

  /** Writes an {@code int}. */
  public static void putInt(MemorySegment memory, long offset, int value) {
    memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset, value);
  }

  /** Reads an {@code int}. */
  public static int getInt(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
  }

  /** Writes a {@code long}. */
  public static void putLong(MemorySegment memory, long offset, long value) {
    memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
  }

  /** Reads a {@code long}. */
  public static long getLong(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
  }

  /** Writes a {@code float}. */
  public static void putFloat(MemorySegment memory, long offset, float value) {
    memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset, value);
  }

  /** Reads a {@code float}. */
  public static float getFloat(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset);
  }

  /** Writes a {@code double}. */
  public static void putDouble(MemorySegment memory, long offset, double value) {
    memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset, value);
  }

  /** Reads a {@code double}. */
  public static double getDouble(MemorySegment memory, long offset) {
    return memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset);
  }
}
