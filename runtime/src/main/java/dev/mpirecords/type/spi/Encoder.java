package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.Output;

/** Takes the primitives of a variable-size value, in order. */
public sealed interface Encoder permits Output {
  /** Appends one {@code boolean}. */
  void putBoolean(boolean value);

  /** Appends one {@code byte}. */
  void putByte(byte value);

  /** Appends one {@code short}. */
  void putShort(short value);

  /** Appends one {@code char}. */
  void putChar(char value);

  /** Appends one {@code int}. */
  void putInt(int value);

  /** Appends one {@code long}. */
  void putLong(long value);

  /** Appends one {@code float}. */
  void putFloat(float value);

  /** Appends one {@code double}. */
  void putDouble(double value);
}
