package dev.mpirecords.internal.layout;

import dev.mpirecords.annotation.Reduction;

/** The primitives that a reduction takes. The processor and the runtime both go by this. */
public enum Operands {
  NUMBERS("numbers"),
  REAL_NUMBERS("real numbers"),
  INTEGERS("integers"),
  BOOLEANS("booleans");

  private final String words;

  Operands(String words) {
    this.words = words;
  }

  public static Operands of(Reduction reduction) {
    return switch (reduction) {
      case SUM, PRODUCT -> NUMBERS;
      case MIN, MAX -> REAL_NUMBERS;
      case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> BOOLEANS;
      case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> INTEGERS;
    };
  }

  public boolean include(Primitive primitive) {
    return switch (primitive) {
      case BOOL -> this == BOOLEANS;
      case CHAR -> false;
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 -> this != BOOLEANS;
      case FLOAT, DOUBLE -> this == NUMBERS || this == REAL_NUMBERS;
      case FLOAT_COMPLEX, DOUBLE_COMPLEX -> this == NUMBERS;
    };
  }

  @Override
  public String toString() {
    return words;
  }
}
