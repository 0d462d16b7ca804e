package dev.mpirecords.internal.reduce;

import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.ffi.call.UserOp;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.request.BlockingCallPool;
import dev.mpirecords.internal.request.Emissary;
import dev.mpirecords.internal.session.Gate;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.BinaryOperator;

/**
 * Runs a user's function on fixed-size elements, for one reduction. A type that is too small to
 * hold a {@link FailureMark} travels <i>widened</i>, with room for one before each element.
 */
final class FunctionCode<T> implements UserOp.Callback {
  private final FixedCodec<T> type;
  private final BinaryOperator<T> function;
  private final FailureMark mark;
  private final int header;
  private final long extent;
  private volatile boolean failed;
  private volatile boolean unmarked;

  FunctionCode(FixedCodec<T> type, BinaryOperator<T> function) {
    this.type = type;
    this.function = function;
    header = type.shape().size() < FailureMark.BYTES ? FailureMark.BYTES : 0;
    mark = new FailureMark(isWidened() ? Primitive.INT64 : type.shape());
    extent = type.shape().extent();
  }

  boolean isWidened() {
    return header > 0;
  }

  /** The bytes from one element to the next, as MPI sees them. */
  long stride() {
    return header + extent;
  }

  @Override
  public void combine(long from, long into, int count) {
    try {
      if (failed) {
        markAll(into, count);
      } else if (Emissary.isCurrentThread()) {
        BlockingCallPool.run(() -> apply(from, into, count));
      } else {
        apply(from, into, count);
      }
    } catch (Throwable thrown) {
      failed = true;
      boolean before = unmarked;
      unmarked = true;
      markAll(into, count);
      unmarked = before;
      throw thrown;
    }
  }

  private void apply(long fromAddress, long intoAddress, int count) {
    long end = count * stride();
    MemorySegment from = BoundOp.memoryAt(fromAddress, end);
    MemorySegment into = BoundOp.memoryAt(intoAddress, end);
    Gate.bar();
    try {
      for (long at = 0; at < end; at += stride()) {
        if (mark.isOn(from, at)) {
          mark.put(into, at);
        } else if (!mark.isOn(into, at)) {
          T result = function.apply(type.read(from, at + header), type.read(into, at + header));
          type.write(OpFailure.requireResult(result), into, at + header);
        }
      }
    } finally {
      Gate.unbar();
    }
  }

  private void markAll(long address, int count) {
    for (long i = 0; i < count; i++) {
      mark.put(UserOp.MEMORY, address + i * stride());
    }
  }

  /** Whether the other ranks will learn of a failure on this one. */
  boolean hasMarkedFailure() {
    return failed && !unmarked;
  }

  /** Whether the function threw, on any rank, on the way to these results. */
  boolean isSpoiled(long address, long count) {
    MemorySegment results = BoundOp.memoryAt(address, count * stride());
    for (long i = 0; i < count; i++) {
      if (mark.isOn(results, i * stride())) {
        return true;
      }
    }
    return false;
  }

  void widen(long address, MemorySegment wide, long count) {
    MemorySegment elements = BoundOp.memoryAt(address, count * extent);
    for (long i = 0; i < count; i++) {
      wide.set(ValueLayout.JAVA_LONG_UNALIGNED, i * stride(), 0);
      MemorySegment.copy(elements, i * extent, wide, i * stride() + header, extent);
    }
  }

  void narrow(MemorySegment wide, long address, long count) {
    MemorySegment elements = BoundOp.memoryAt(address, count * extent);
    for (long i = 0; i < count; i++) {
      MemorySegment.copy(wide, i * stride() + header, elements, i * extent, extent);
    }
  }
}
