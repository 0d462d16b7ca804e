package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Primitive;

/** The types of Java's primitives. */
public final class PrimitiveCodecs {
  public static final FixedCodec<Boolean> BOOLEAN =
      new ScalarCodec<>(Scalar.BOOLEAN, Primitive.BOOL, "boolean");
  public static final FixedCodec<Byte> BYTE =
      new ScalarCodec<>(Scalar.BYTE, Primitive.INT8, "byte");
  public static final FixedCodec<Short> SHORT =
      new ScalarCodec<>(Scalar.SHORT, Primitive.INT16, "short");
  public static final FixedCodec<Character> CHAR =
      new ScalarCodec<>(Scalar.CHAR, Primitive.UINT16, "char");
  public static final FixedCodec<Integer> INT =
      new ScalarCodec<>(Scalar.INT, Primitive.INT32, "int");
  public static final FixedCodec<Long> LONG =
      new ScalarCodec<>(Scalar.LONG, Primitive.INT64, "long");
  public static final FixedCodec<Float> FLOAT =
      new ScalarCodec<>(Scalar.FLOAT, Primitive.FLOAT, "float");
  public static final FixedCodec<Double> DOUBLE =
      new ScalarCodec<>(Scalar.DOUBLE, Primitive.DOUBLE, "double");
  public static final FixedCodec<Byte> UNSIGNED_BYTE =
      new ScalarCodec<>(Scalar.BYTE, Primitive.UINT8, "unsigned byte");
  public static final FixedCodec<Short> UNSIGNED_SHORT =
      new ScalarCodec<>(Scalar.SHORT, Primitive.UINT16, "unsigned short");
  public static final FixedCodec<Integer> UNSIGNED_INT =
      new ScalarCodec<>(Scalar.INT, Primitive.UINT32, "unsigned int");
  public static final FixedCodec<Long> UNSIGNED_LONG =
      new ScalarCodec<>(Scalar.LONG, Primitive.UINT64, "unsigned long");

  /** One byte of text, as {@code MPI_CHAR}. */
  public static final FixedCodec<Byte> C_CHAR =
      new ScalarCodec<>(Scalar.BYTE, Primitive.CHAR, "C char");

  private PrimitiveCodecs() {}
}
