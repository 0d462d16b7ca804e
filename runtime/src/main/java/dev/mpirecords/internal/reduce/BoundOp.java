package dev.mpirecords.internal.reduce;

import dev.mpirecords.WireMode;
import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.codec.BuiltInOp;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FieldwiseOp;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.FunctionOp;
import dev.mpirecords.internal.codec.ScalarCodec;
import dev.mpirecords.internal.datatype.DatatypeCache;
import dev.mpirecords.internal.datatype.Representation;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.internal.ffi.call.UserOp;
import dev.mpirecords.internal.ffi.quirk.NativeOps;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.spi.CombineCode;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code MPI_Datatype} and {@code MPI_Op} of one reduction. MPI counts in <i>units</i>: whole
 * elements for Java code, and primitives for a built-in op, which no library applies to a struct.
 */
final class BoundOp implements UserOp.Callback {
  private WireMode wire = WireMode.DATATYPE;
  private long datatype;
  private long handle;
  private long unitBytes;
  private long unitsPerElement;

  /** The type of the units, if they are elements with padding. */
  private @Nullable FixedCodec<?> padded;

  private boolean paddedInOrder;

  private @Nullable FunctionCode<?> function;
  private @Nullable CombineCode generated;
  private @Nullable UserOp borrowed;

  /** With {@link #lastType}, a primitive's predefined op that is still bound after its release. */
  private @Nullable Op<?> lastOp;

  private @Nullable Codec<?> lastType;

  /** The last one used, so that a warm call allocates nothing. */
  private Arithmetic arithmetic = new Arithmetic(Reduction.MAX, Primitive.DOUBLE);

  /**
   * Refuses an op that does not fit the type, and otherwise holds it until {@link #release}.
   *
   * @param buffers whether the operands are buffers, where a C rank may be using MPI's own op
   */
  @SuppressWarnings("ReferenceEquality") // Built-in ops and primitives' types are constants.
  <T> void bind(Codec<T> type, Op<T> op, boolean buffers, WireMode wire) {
    if (op == lastOp && type == lastType && wire == this.wire) {
      return;
    }
    lastOp = null;
    this.wire = wire;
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
    Predefined nativeType = DatatypeCache.predefined(primitive);
    Predefined nativeOp = predefined(op.reduction());
    datatype = nativeType.handle();
    unitBytes = primitive.size();
    unitsPerElement = type.framing().element().shape().size() / unitBytes;
    // MPI leaves NaN and the sign of zero open. But only the predefined op can meet a C rank:
    // Quirk.USER_OP_CHANGES_ALGORITHM.
    boolean needsJava = comparesFloats(nativeOp, primitive) && (!buffers || wire == WireMode.BYTES);
    if (needsJava || !NativeOps.isRight(nativeOp, nativeType)) {
      if (arithmetic.reduction() != op.reduction() || arithmetic.primitive() != primitive) {
        arithmetic = new Arithmetic(op.reduction(), primitive);
      }
      borrow(arithmetic, true);
    } else {
      handle = nativeOp.handle();
      if (type instanceof ScalarCodec) {
        lastOp = op;
        lastType = type;
      }
    }
  }

  private <T> void bindFunction(FixedCodec<T> type, FunctionOp<T> op) {
    function = new FunctionCode<>(type, op.function());
    if (function.isWidened()) {
      unitBytes = function.stride();
      unitsPerElement = 1;
      datatype = DatatypeCache.ofBytes(Math.toIntExact(unitBytes)).handle(Representation.BYTES);
      borrow(function, op.commutative());
    } else {
      bindCode(type, function, op.commutative());
      paddedInOrder = !op.commutative() && wire == WireMode.DATATYPE && endsInPadding(type.shape());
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
    padded = type.shape().size() < unitBytes ? type : null;
    datatype = DatatypeCache.handle(type, Representation.inPlace(wire));
    borrow(elementCode, commutative);
  }

  private void borrow(UserOp.Callback unitCode, boolean commutative) {
    borrowed = UserOp.borrow(unitCode, commutative);
    handle = borrowed.handle();
  }

  static boolean comparesFloats(Predefined op, Primitive primitive) {
    return (primitive == Primitive.DOUBLE || primitive == Primitive.FLOAT)
        && (op == Predefined.MIN || op == Predefined.MAX);
  }

  static Predefined predefined(Reduction reduction) {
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

  long datatype(ReductionKind kind, long units, int ranks) {
    return padded != null
            && kind == ReductionKind.REDUCE
            && units > 1
            && ranks >= 4
            && Quirk.REDUCE_MISPLACES_PADDED.applies()
        ? DatatypeCache.handle(padded, Representation.BYTES)
        : datatype;
  }

  long handle() {
    return handle;
  }

  long unitBytes() {
    return unitBytes;
  }

  boolean isPadded() {
    return padded != null;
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
    return function;
  }

  boolean isPredefined() {
    return borrowed == null;
  }

  /** What the op threw on this rank. */
  @Nullable Throwable failure() {
    return borrowed == null ? null : borrowed.failure();
  }

  void release() {
    function = null;
    generated = null;
    padded = null;
    paddedInOrder = false;
    if (borrowed != null) {
      borrowed.release();
      borrowed = null;
    }
  }
}
