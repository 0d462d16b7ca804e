package dev.mpirecords.internal.progress;

import dev.mpirecords.ffi.RequestCalls;
import dev.mpirecords.internal.session.Channel;
import org.jspecify.annotations.Nullable;

/** An operation that is one started {@code MPI_Request}, and cannot be cancelled. */
public abstract class NativeOperation<T extends @Nullable Object> extends Operation<T> {
  private final long request;

  protected NativeOperation(Channel channel, long request) {
    super(channel);
    this.request = request;
  }

  /** Tests the other requests, if there are any, and returns whether they have all finished. */
  protected boolean advanceOthers() {
    return true;
  }

  @Override
  protected boolean advance() {
    return advanceOthers() && RequestCalls.test(request);
  }
}
