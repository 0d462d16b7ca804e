package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.Input;

/** Gives the primitives of a variable-size value, in order. */
public sealed interface Decoder permits Input {
  /** Takes one {@code boolean}. */
  boolean getBoolean();

  /** Takes one {@code byte}. */
  byte getByte();

  /** Takes one {@code short}. */
  short getShort();

  /** Takes one {@code char}. */
  char getChar();

  /** Takes one {@code int}. */
  int getInt();

  /** Takes one {@code long}. */
  long getLong();

  /** Takes one {@code float}. */
  float getFloat();

  /** Takes one {@code double}. */
  double getDouble();
}
