package dev.mpirecords.internal.check;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.session.CommunicatorState;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One allreduce of a check, which holds its memory until it is closed. */
final class AllReduce implements AutoCloseable {
  private final long bytes;
  private final Staging operands;
  private long request;
  private boolean pending;
  private @Nullable MpiCallException failure;

  AllReduce(MemorySegment own) {
    bytes = own.byteSize();
    operands = Staging.acquire(2 * bytes);
    operands.memory().copyFrom(own);
  }

  void start(CommunicatorState communicator, int count, long datatype, long op, boolean async) {
    long from = operands.address();
    long handle = communicator.handle();
    request =
        ReductionCalls.call(
            ReductionKind.ALL_REDUCE, from, from + bytes, count, datatype, op, 0, handle, async);
    pending = async;
  }

  boolean isDone() {
    try {
      pending = pending && !RequestCalls.test(request);
    } catch (MpiCallException e) {
      failure = e;
      pending = false;
    }
    return !pending;
  }

  /** Why the result is not valid, if it is not. */
  @Nullable MpiCallException failure() {
    return failure;
  }

  MemorySegment result() {
    return operands.memory().asSlice(bytes, bytes);
  }

  @Override
  public void close() {
    operands.release();
  }
}
