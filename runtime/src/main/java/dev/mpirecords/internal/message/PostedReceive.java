package dev.mpirecords.internal.message;

import dev.mpirecords.Status;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/** A buffer receive that MPI itself matches. */
final class PostedReceive extends Operation<Status> {
  /** A cancellation is local, but some libraries report it only after a few polls. */
  private static final int POLLS_FOR_CANCELLING = 64;

  private final CommunicatorState communicator;
  private final Incoming transfer;
  private final int source;
  private final int tag;
  private final @Nullable OwnedHandle persistent;

  private long request;
  private boolean cancelAsked;

  PostedReceive(
      CommunicatorState communicator,
      Incoming transfer,
      int source,
      int tag,
      @Nullable OwnedHandle persistent) {
    super(communicator);
    this.communicator = communicator;
    this.transfer = transfer;
    this.source = source;
    this.tag = tag;
    this.persistent = persistent;
  }

  @Override
  protected void launch() {
    request =
        persistent == null
            ? transfer.post(source, tag, communicator.handle())
            : RequestCalls.start(persistent);
  }

  @Override
  protected boolean advance() {
    try {
      if (!RequestCalls.test(request, transfer.envelope)) {
        return false;
      }
    } catch (MpiCallException e) {
      RequestCalls.afterFailedTest(persistent);
      throw transfer.explain(e, Addressing.describe(source, tag));
    }
    if (transfer.envelope.cancelled()) {
      throw cancellation();
    }
    return true;
  }

  @Override
  protected boolean takesMessage() {
    return true;
  }

  /** A receive that has matched goes on, and may need its sender for that, so this cannot wait. */
  @Override
  protected void withdraw() {
    stepNow();
    if (!isDone() && !cancelAsked) {
      RequestCalls.cancel(request);
      cancelAsked = true;
      for (int polls = 0; polls < POLLS_FOR_CANCELLING && !isDone(); polls++) {
        stepNow();
      }
    }
  }

  @Override
  protected Status result() {
    transfer.checkArrived();
    return transfer.status();
  }

  @Override
  public Call call() {
    return transfer.call(communicator, source, tag);
  }

  @Override
  protected @Nullable MpiData filledData() {
    return transfer.content.lentData();
  }

  @Override
  protected long unseenBytes() {
    return transfer.argument.bytes();
  }

  @Override
  protected void release() {
    transfer.release();
  }

  @Override
  public String toString() {
    return "receive from " + Addressing.describe(source, tag);
  }
}
