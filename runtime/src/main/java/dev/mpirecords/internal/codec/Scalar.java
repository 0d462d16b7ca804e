package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Java's primitives. */
enum Scalar {
  BOOLEAN(Boolean.class, boolean[].class),
  BYTE(Byte.class, byte[].class),
  SHORT(Short.class, short[].class),
  CHAR(Character.class, char[].class),
  INT(Integer.class, int[].class),
  LONG(Long.class, long[].class),
  FLOAT(Float.class, float[].class),
  DOUBLE(Double.class, double[].class);

  final Class<?> box;
  final Class<?> arrayClass;

  Scalar(Class<?> box, Class<?> arrayClass) {
    this.box = box;
    this.arrayClass = arrayClass;
  }

  // These do not use Memory: they meet heap segments, which would slow all its other callers.
  void put(Object value, MemorySegment memory, long offset) {
    switch (this) {
      case BOOLEAN -> memory.set(ValueLayout.JAVA_BOOLEAN, offset, (Boolean) value);
      case BYTE -> memory.set(ValueLayout.JAVA_BYTE, offset, (Byte) value);
      case SHORT -> memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (Short) value);
      case CHAR -> memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset, (Character) value);
      case INT -> memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset, (Integer) value);
      case LONG -> memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, (Long) value);
      case FLOAT -> memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset, (Float) value);
      case DOUBLE -> memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset, (Double) value);
    }
  }

  Object get(MemorySegment memory, long offset) {
    return switch (this) {
      case BOOLEAN -> Require.bool(memory.get(ValueLayout.JAVA_BYTE, offset));
      case BYTE -> memory.get(ValueLayout.JAVA_BYTE, offset);
      case SHORT -> memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
      case CHAR -> memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset);
      case INT -> memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
      case LONG -> memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
      case FLOAT -> memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset);
      case DOUBLE -> memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset);
    };
  }

  void writeTo(Object value, Encoder encoder) {
    switch (this) {
      case BOOLEAN -> encoder.putBoolean((Boolean) value);
      case BYTE -> encoder.putByte((Byte) value);
      case SHORT -> encoder.putShort((Short) value);
      case CHAR -> encoder.putChar((Character) value);
      case INT -> encoder.putInt((Integer) value);
      case LONG -> encoder.putLong((Long) value);
      case FLOAT -> encoder.putFloat((Float) value);
      case DOUBLE -> encoder.putDouble((Double) value);
    }
  }

  Object readFrom(Decoder decoder) {
    return switch (this) {
      case BOOLEAN -> decoder.getBoolean();
      case BYTE -> decoder.getByte();
      case SHORT -> decoder.getShort();
      case CHAR -> decoder.getChar();
      case INT -> decoder.getInt();
      case LONG -> decoder.getLong();
      case FLOAT -> decoder.getFloat();
      case DOUBLE -> decoder.getDouble();
    };
  }

  Object newArray(int length) {
    return switch (this) {
      case BOOLEAN -> new boolean[length];
      case BYTE -> new byte[length];
      case SHORT -> new short[length];
      case CHAR -> new char[length];
      case INT -> new int[length];
      case LONG -> new long[length];
      case FLOAT -> new float[length];
      case DOUBLE -> new double[length];
    };
  }

  /** Each case has its own call, so that the compiler sees a constant layout and array class. */
  void putArray(Object array, int count, MemorySegment memory, long offset) {
    switch (this) {
      case BOOLEAN -> HeapBooleans.put((boolean[]) array, 0, count, memory, offset);
      case BYTE ->
          MemorySegment.copy((byte[]) array, 0, memory, ValueLayout.JAVA_BYTE, offset, count);
      case SHORT ->
          MemorySegment.copy(
              (short[]) array, 0, memory, ValueLayout.JAVA_SHORT_UNALIGNED, offset, count);
      case CHAR ->
          MemorySegment.copy(
              (char[]) array, 0, memory, ValueLayout.JAVA_CHAR_UNALIGNED, offset, count);
      case INT ->
          MemorySegment.copy(
              (int[]) array, 0, memory, ValueLayout.JAVA_INT_UNALIGNED, offset, count);
      case LONG ->
          MemorySegment.copy(
              (long[]) array, 0, memory, ValueLayout.JAVA_LONG_UNALIGNED, offset, count);
      case FLOAT ->
          MemorySegment.copy(
              (float[]) array, 0, memory, ValueLayout.JAVA_FLOAT_UNALIGNED, offset, count);
      case DOUBLE ->
          MemorySegment.copy(
              (double[]) array, 0, memory, ValueLayout.JAVA_DOUBLE_UNALIGNED, offset, count);
    }
  }

  void fillArray(Object array, int count, MemorySegment memory, long offset) {
    switch (this) {
      case BOOLEAN -> HeapBooleans.fill((boolean[]) array, 0, count, memory, offset);
      case BYTE ->
          MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, offset, (byte[]) array, 0, count);
      case SHORT ->
          MemorySegment.copy(
              memory, ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short[]) array, 0, count);
      case CHAR ->
          MemorySegment.copy(
              memory, ValueLayout.JAVA_CHAR_UNALIGNED, offset, (char[]) array, 0, count);
      case INT ->
          MemorySegment.copy(
              memory, ValueLayout.JAVA_INT_UNALIGNED, offset, (int[]) array, 0, count);
      case LONG ->
          MemorySegment.copy(
              memory, ValueLayout.JAVA_LONG_UNALIGNED, offset, (long[]) array, 0, count);
      case FLOAT ->
          MemorySegment.copy(
              memory, ValueLayout.JAVA_FLOAT_UNALIGNED, offset, (float[]) array, 0, count);
      case DOUBLE ->
          MemorySegment.copy(
              memory, ValueLayout.JAVA_DOUBLE_UNALIGNED, offset, (double[]) array, 0, count);
    }
  }
}
