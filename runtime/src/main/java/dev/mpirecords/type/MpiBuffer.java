package dev.mpirecords.type;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.PrimitiveCodecs;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * A run of fixed-size elements in their type's layout, which is that of a C array. Any thread may
 * use a buffer; as with an array, threads that share elements must synchronize.
 *
 * @param <T> the Java type of an element
 */
public sealed interface MpiBuffer<T> extends MpiData, AutoCloseable permits Buffer {
  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call. Java
   * has no segment over booleans, so this buffer has no {@link #segment}.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Boolean> of(boolean[] array) {
    return Buffer.over(Objects.requireNonNull(array, "array"));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Byte> of(byte[] array) {
    return Buffer.over(PrimitiveCodecs.BYTE, MemorySegment.ofArray(array));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Short> of(short[] array) {
    return Buffer.over(PrimitiveCodecs.SHORT, MemorySegment.ofArray(array));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Character> of(char[] array) {
    return Buffer.over(PrimitiveCodecs.CHAR, MemorySegment.ofArray(array));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Integer> of(int[] array) {
    return Buffer.over(PrimitiveCodecs.INT, MemorySegment.ofArray(array));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Long> of(long[] array) {
    return Buffer.over(PrimitiveCodecs.LONG, MemorySegment.ofArray(array));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Float> of(float[] array) {
    return Buffer.over(PrimitiveCodecs.FLOAT, MemorySegment.ofArray(array));
  }

  /**
   * Makes a buffer over a heap array, which is copied to or from native memory for each call.
   *
   * @param array the elements
   * @return a buffer that owns nothing
   */
  static MpiBuffer<Double> of(double[] array) {
    return Buffer.over(PrimitiveCodecs.DOUBLE, MemorySegment.ofArray(array));
  }

  /**
   * Reads an element.
   *
   * @param index from 0 to {@code count() - 1}
   * @return a new object
   */
  T get(long index);

  /**
   * Writes an element.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   * @throws dev.mpirecords.error.MpiValueException if the value does not fit the type, in which
   *     case the element is unchanged
   */
  void set(long index, T value);

  /**
   * Does {@link #get} on a buffer of {@code boolean}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  boolean getBoolean(long index);

  /**
   * Does {@link #set} on a buffer of {@code boolean}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setBoolean(long index, boolean value);

  /**
   * Does {@link #get} on a buffer of {@code byte}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  byte getByte(long index);

  /**
   * Does {@link #set} on a buffer of {@code byte}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setByte(long index, byte value);

  /**
   * Does {@link #get} on a buffer of {@code short}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  short getShort(long index);

  /**
   * Does {@link #set} on a buffer of {@code short}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setShort(long index, short value);

  /**
   * Does {@link #get} on a buffer of {@code char}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  char getChar(long index);

  /**
   * Does {@link #set} on a buffer of {@code char}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setChar(long index, char value);

  /**
   * Does {@link #get} on a buffer of {@code int}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  int getInt(long index);

  /**
   * Does {@link #set} on a buffer of {@code int}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setInt(long index, int value);

  /**
   * Does {@link #get} on a buffer of {@code long}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  long getLong(long index);

  /**
   * Does {@link #set} on a buffer of {@code long}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setLong(long index, long value);

  /**
   * Does {@link #get} on a buffer of {@code float}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  float getFloat(long index);

  /**
   * Does {@link #set} on a buffer of {@code float}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setFloat(long index, float value);

  /**
   * Does {@link #get} on a buffer of {@code double}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @return the element
   */
  double getDouble(long index);

  /**
   * Does {@link #set} on a buffer of {@code double}, with no box.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value what to store
   */
  void setDouble(long index, double value);

  /** {@return the number of elements} */
  long count();

  /** {@return the type of an element} */
  MpiType<T> type();

  /**
   * Takes a part of this buffer, without copying.
   *
   * @param offset the index of the first element
   * @param count the number of elements
   * @return a buffer over the same memory, which owns nothing
   */
  MpiBuffer<T> slice(long offset, long count);

  /**
   * Copies all elements to the start of another buffer, which may overlap this one.
   *
   * @param target a buffer of the same type with at least as many elements
   */
  void copyTo(MpiBuffer<T> target);

  /** {@return the memory, {@code count()} times the type's extent long} */
  MemorySegment segment();

  /**
   * Frees the memory if this buffer allocated it, and otherwise does nothing.
   *
   * @throws dev.mpirecords.error.MpiUsageException if MPI is still using the memory
   */
  @Override
  void close();
}
