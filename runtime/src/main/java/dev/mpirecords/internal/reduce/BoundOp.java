package dev.mpirecords.internal.reduce;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.datatype.commit.CommittedTypes;
import dev.mpirecords.ffi.NativeOps;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.ffi.UserOp;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.codec.FixedCodec;
import dev.mpirecords.type.layout.Member;
import dev.mpirecords.type.layout.Primitive;
import dev.mpirecords.type.layout.Shape;
import dev.mpirecords.type.layout.Struct;
import dev.mpirecords.type.op.BuiltInOp;
import dev.mpirecords.type.op.FieldwiseOp;
import dev.mpirecords.type.op.FunctionOp;
import dev.mpirecords.type.spi.CombineCode;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code MPI_Datatype} and {@code MPI_Op} of one reduction. MPI counts in <i>units</i>: whole
 * elements for Java code, and primitives for a built-in op, which no library applies to a struct.
 */
final class BoundOp implements UserOp.Callback {
  private long datatype;
  private long handle;
  private long unitBytes;
  private long unitsPerElement;
  private boolean padded;
  private boolean paddedInOrder;
  private UserOp.@Nullable Callback code;
  private @Nullable CombineCode generated;
  private @Nullable UserOp borrowed;

  /** The last one used, so that a warm call allocates nothing. */
  private Arithmetic arithmetic = new Arithmetic(Reduction.MAX, Primitive.DOUBLE);

  /**
   * Refuses an op that does not fit the type, and otherwise holds it until {@link #release}.
   *
   * @param buffers whether the operands are buffers, where a C rank may be using MPI's own op
   */
  <T> void bind(Codec<T> type, Op<T> op, boolean buffers) {
    if (op instanceof BuiltInOp<T> builtIn) {
      bindBuiltIn(type, builtIn, buffers);
    } else if (op instanceof FieldwiseOp<T> fieldwise) {
      generated = fieldwise.code();
      bindCode(fieldwise.checkFit(type), this, true);
    } else {
      bindFunction(type.fixed("This reduction"), (FunctionOp<T>) op);
    }
  }

  private <T> void bindBuiltIn(Codec<T> type, BuiltInOp<T> op, boolean buffers) {
    Primitive primitive = op.operand(type);
    Predefined nativeType = CommittedTypes.predefined(primitive);
    Predefined nativeOp = predefined(op.reduction());
    datatype = nativeType.handle();
    unitBytes = primitive.size();
    unitsPerElement = type.framing().element().shape().size() / unitBytes;
    // MPI leaves NaN and the sign of zero open. But MPICH picks other algorithms for a user op, so
    // only the predefined one can meet a C rank.
    boolean needsJava =
        (primitive == Primitive.DOUBLE || primitive == Primitive.FLOAT)
            && (nativeOp == Predefined.MIN || nativeOp == Predefined.MAX)
            && (!buffers || CommittedTypes.isBytesMode());
    if (needsJava || !NativeOps.isRight(nativeOp, nativeType)) {
      if (arithmetic.reduction() != op.reduction() || arithmetic.primitive() != primitive) {
        arithmetic = new Arithmetic(op.reduction(), primitive);
      }
      borrow(arithmetic, true);
    } else {
      handle = nativeOp.handle();
    }
  }

  private <T> void bindFunction(FixedCodec<T> type, FunctionOp<T> op) {
    FunctionCode<T> function = new FunctionCode<>(type, op.function());
    if (function.isWidened()) {
      unitBytes = function.stride();
      unitsPerElement = 1;
      datatype = CommittedTypes.byteRun(unitBytes);
      borrow(function, op.commutative());
    } else {
      bindCode(type, function, op.commutative());
      paddedInOrder =
          !op.commutative() && !CommittedTypes.isBytesMode() && endsInPadding(type.shape());
    }
  }

  private static boolean endsInPadding(Shape shape) {
    if (!(shape instanceof Struct struct)) {
      return false;
    }
    int index = struct.members().size() - 1;
    while (struct.members().get(index).shape().size() == 0) {
      index--;
    }
    Member last = struct.members().get(index);
    long end = struct.displacement(index) + last.shape().extent() * last.blockLength();
    return end < struct.extent() || endsInPadding(last.shape());
  }

  private void bindCode(FixedCodec<?> type, UserOp.Callback elementCode, boolean commutative) {
    unitBytes = type.shape().extent();
    unitsPerElement = 1;
    padded = type.shape().size() < unitBytes;
    datatype = CommittedTypes.forBuffers(type).handle();
    borrow(elementCode, commutative);
  }

  private void borrow(UserOp.Callback unitCode, boolean commutative) {
    code = unitCode;
    borrowed = UserOp.borrow(unitCode, commutative);
    handle = borrowed.handle();
  }

  private static Predefined predefined(Reduction reduction) {
    return switch (reduction) {
      case SUM -> Predefined.SUM;
      case PRODUCT -> Predefined.PROD;
      case MIN -> Predefined.MIN;
      case MAX -> Predefined.MAX;
      case LOGICAL_AND -> Predefined.LAND;
      case LOGICAL_OR -> Predefined.LOR;
      case LOGICAL_XOR -> Predefined.LXOR;
      case BITWISE_AND -> Predefined.BAND;
      case BITWISE_OR -> Predefined.BOR;
      case BITWISE_XOR -> Predefined.BXOR;
    };
  }

  /** Runs the generated code. */
  @Override
  public void combine(long from, long into, int count) {
    long bytes = count * unitBytes;
    Objects.requireNonNull(generated)
        .combine(memoryAt(from, bytes), memoryAt(into, bytes), 0, count);
  }

  @SuppressWarnings("restricted")
  static MemorySegment memoryAt(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }

  long datatype() {
    return datatype;
  }

  long handle() {
    return handle;
  }

  long unitBytes() {
    return unitBytes;
  }

  boolean isPadded() {
    return padded;
  }

  /** Whether the op keeps rank order on a datatype that ends in padding. */
  boolean isPaddedInOrder() {
    return paddedInOrder;
  }

  long units(long elements) {
    return elements * unitsPerElement;
  }

  long bytes(long elements) {
    return units(elements) * unitBytes;
  }

  /** The user's function, if the op is one. */
  @Nullable FunctionCode<?> function() {
    return code instanceof FunctionCode<?> function ? function : null;
  }

  /** What the op threw on this rank. */
  @Nullable Throwable failure() {
    return borrowed == null ? null : borrowed.failure();
  }

  void release() {
    code = null;
    generated = null;
    padded = false;
    paddedInOrder = false;
    if (borrowed != null) {
      borrowed.release();
      borrowed = null;
    }
  }
}
