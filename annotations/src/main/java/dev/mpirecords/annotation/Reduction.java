package dev.mpirecords.annotation;

/** How {@link Reduce} combines a field's values from different ranks. */
public enum Reduction {
  /** {@code a + b}, for numbers. Integers wrap around. */
  SUM,
  /** {@code a * b}, for numbers. Integers wrap around. */
  PRODUCT,
  /** {@code Math.min(a, b)}, for real numbers. An unsigned field is compared as unsigned. */
  MIN,
  /** {@code Math.max(a, b)}, for real numbers. An unsigned field is compared as unsigned. */
  MAX,
  /** {@code a && b}, for booleans. */
  LOGICAL_AND,
  /** {@code a || b}, for booleans. */
  LOGICAL_OR,
  /** {@code a != b}, for booleans. */
  LOGICAL_XOR,
  /** {@code a & b}, for integers. */
  BITWISE_AND,
  /** {@code a | b}, for integers. */
  BITWISE_OR,
  /** {@code a ^ b}, for integers. */
  BITWISE_XOR
}
