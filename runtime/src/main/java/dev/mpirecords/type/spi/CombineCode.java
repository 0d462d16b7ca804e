package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.FieldwiseOp;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.MemorySegment;

/** The generated code of a {@code REDUCE}: it combines elements where they lie. */
@FunctionalInterface
public interface CombineCode {
  /**
   * Combines each element of {@code from} into the one at the same offset of {@code into}. It must
   * not touch padding, which MPI may not have allocated after the last element.
   *
   * @param from the first operands, in their type's layout
   * @param into the second operands, which the results replace
   * @param start the offset of the first element
   * @param count the number of elements
   */
  void combine(MemorySegment from, MemorySegment into, long start, long count);

  /**
   * Makes a type's {@code REDUCE}.
   *
   * @param <T> the Java type
   * @param type a fixed-size type
   * @param code an associative and commutative combination of its elements
   * @return the op
   */
  static <T> Op<T> op(MpiType<T> type, CombineCode code) {
    return new FieldwiseOp<>(type, code);
  }

  /**
   * Finds the code behind a nested type's {@code REDUCE}.
   *
   * @param reduce what {@link #op} made
   * @return the code that it was given
   */
  static CombineCode of(Op<?> reduce) {
    return ((FieldwiseOp<?>) reduce).code();
  }
}
