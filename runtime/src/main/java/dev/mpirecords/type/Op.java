package dev.mpirecords.type;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.codec.BuiltInOp;
import dev.mpirecords.internal.codec.FieldwiseOp;
import dev.mpirecords.internal.codec.FunctionOp;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.BinaryOperator;

/**
 * How a reduction combines two values. An op is immutable, holds nothing native, and needs no
 * closing.
 *
 * <p>The built-in ops give the result of Java's arithmetic. They take primitives, records whose
 * fields are all of one primitive type, and arrays and lists of either, element by element. For
 * other types, mark the fields {@link dev.mpirecords.annotation.Reduce} or use {@link #of}.
 *
 * @param <T> the type of the values
 */
public sealed interface Op<T> permits BuiltInOp, FieldwiseOp, FunctionOp {
  /**
   * {@return {@code a + b}, for numbers; integers wrap around}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> sum() {
    return BuiltInOp.of(Reduction.SUM);
  }

  /**
   * {@return {@code a * b}, for numbers; integers wrap around}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> product() {
    return BuiltInOp.of(Reduction.PRODUCT);
  }

  /**
   * {@return {@code Math.min(a, b)}, for real numbers; unsigned ones are compared as unsigned}
   *
   * <p>On floating-point buffers in the {@code datatype} wire mode it is {@code MPI_MIN}, so that a
   * C rank can take part, and there MPI decides what becomes of NaN and of the sign of zero.
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> min() {
    return BuiltInOp.of(Reduction.MIN);
  }

  /**
   * {@return {@code Math.max(a, b)}, for real numbers; unsigned ones are compared as unsigned}
   *
   * <p>On floating-point buffers in the {@code datatype} wire mode it is {@code MPI_MAX}, so that a
   * C rank can take part, and there MPI decides what becomes of NaN and of the sign of zero.
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> max() {
    return BuiltInOp.of(Reduction.MAX);
  }

  /**
   * {@return {@code a && b}, for booleans}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> logicalAnd() {
    return BuiltInOp.of(Reduction.LOGICAL_AND);
  }

  /**
   * {@return {@code a || b}, for booleans}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> logicalOr() {
    return BuiltInOp.of(Reduction.LOGICAL_OR);
  }

  /**
   * {@return {@code a != b}, for booleans}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> logicalXor() {
    return BuiltInOp.of(Reduction.LOGICAL_XOR);
  }

  /**
   * {@return {@code a & b}, for integers}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> bitwiseAnd() {
    return BuiltInOp.of(Reduction.BITWISE_AND);
  }

  /**
   * {@return {@code a | b}, for integers}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> bitwiseOr() {
    return BuiltInOp.of(Reduction.BITWISE_OR);
  }

  /**
   * {@return {@code a ^ b}, for integers}
   *
   * @param <T> the type of the values
   */
  static <T> Op<T> bitwiseXor() {
    return BuiltInOp.of(Reduction.BITWISE_XOR);
  }

  /**
   * Makes an op that keeps the least value, whole. Of equal ones it keeps the lowest rank's. It
   * runs as {@link #of} does.
   *
   * @param <T> the type of the values, of fixed or variable size
   * @param comparator orders the values, alike on all ranks
   * @return the op
   */
  static <T> Op<T> minBy(Comparator<? super T> comparator) {
    return of(BinaryOperator.minBy(Objects.requireNonNull(comparator, "comparator")));
  }

  /**
   * Makes an op that keeps the greatest value, whole. Of equal ones it keeps the lowest rank's. It
   * runs as {@link #of} does.
   *
   * @param <T> the type of the values, of fixed or variable size
   * @param comparator orders the values, alike on all ranks
   * @return the op
   */
  static <T> Op<T> maxBy(Comparator<? super T> comparator) {
    return of(BinaryOperator.maxBy(Objects.requireNonNull(comparator, "comparator")));
  }

  /**
   * Makes an op that keeps rank order: the first argument always comes from lower ranks.
   *
   * <p>The function must be associative. It gets copies, which it may change and return. It may run
   * on any rank and any thread, and must not use MPI. If it throws, the reduction throws that on
   * the same rank, and an {@link dev.mpirecords.error.MpiException} on every other rank whose
   * result it spoiled.
   *
   * @param <T> the type of the values, of fixed or variable size
   * @param function combines two values
   * @return the op
   */
  static <T> Op<T> of(BinaryOperator<T> function) {
    return new FunctionOp<>(Objects.requireNonNull(function, "function"), false);
  }

  /**
   * Makes an op like {@link #of} whose arguments may come in either order, which lets MPI choose
   * faster algorithms.
   *
   * @param <T> the type of the values, of fixed or variable size
   * @param function combines two values, and is associative and commutative
   * @return the op
   */
  static <T> Op<T> commutative(BinaryOperator<T> function) {
    return new FunctionOp<>(Objects.requireNonNull(function, "function"), true);
  }
}
