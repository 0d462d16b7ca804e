package dev.mpirecords.internal.codec;

import dev.mpirecords.type.Op;
import java.util.function.BinaryOperator;

/** A user's function on whole values. */
public record FunctionOp<T>(BinaryOperator<T> function, boolean commutative) implements Op<T> {
  @Override
  public String toString() {
    return commutative ? "Op.commutative(function)" : "Op.of(function)";
  }
}
