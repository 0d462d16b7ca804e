package dev.mpirecords.internal.reduce;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.datatype.DatatypeCache;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import dev.mpirecords.internal.ffi.quirk.NativeOps;
import dev.mpirecords.internal.layout.Primitive;
import org.jspecify.annotations.Nullable;

/** A built-in op on one primitive, for calls that cannot give MPI a callback in its place. */
public final class PrimitiveOp {
  private final long datatype;
  private final long handle;
  private final long unitBytes;
  private final @Nullable Arithmetic replacement;

  private PrimitiveOp(Primitive primitive, Predefined op, @Nullable Arithmetic replacement) {
    datatype = DatatypeCache.predefined(primitive).handle();
    handle = op.handle();
    unitBytes = primitive.size();
    this.replacement = replacement;
  }

  /** Call it inside the gate, with a primitive that the reduction takes. */
  public static PrimitiveOp of(Reduction reduction, Primitive primitive) {
    Predefined op = BoundOp.predefined(reduction);
    boolean right =
        !BoundOp.comparesFloats(op, primitive)
            && NativeOps.isRight(op, DatatypeCache.predefined(primitive));
    return new PrimitiveOp(primitive, op, right ? null : new Arithmetic(reduction, primitive));
  }

  /** The op of windows alone that overwrites the old value. */
  public static PrimitiveOp replace(Primitive primitive) {
    return new PrimitiveOp(primitive, Predefined.REPLACE, null);
  }

  /** Whether MPI's own op gives the result of Java's arithmetic. All ranks get the same answer. */
  public boolean isPredefined() {
    return replacement == null;
  }

  public long datatype() {
    return datatype;
  }

  public long handle() {
    return handle;
  }

  public long unitBytes() {
    return unitBytes;
  }

  /** Combines the primitives at one address into those at another. */
  public void combine(long from, long into, long bytes) {
    int count = Math.toIntExact(bytes / unitBytes);
    if (replacement == null) {
      ReductionCalls.reduceLocal(from, into, count, datatype, handle);
    } else {
      replacement.combine(from, into, count);
    }
  }
}
