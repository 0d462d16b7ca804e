package dev.mpirecords.internal.message;

import dev.mpirecords.Status;
import dev.mpirecords.ffi.RequestCalls;
import dev.mpirecords.internal.progress.Operation;
import dev.mpirecords.internal.session.Channel;

/** A buffer receive that MPI itself matches. */
final class PostedReceive extends Operation<Status> {
  private final long request;
  private final Transfer transfer;
  private final int source;
  private final int tag;
  private boolean complete;

  PostedReceive(Channel channel, long request, Transfer transfer, int source, int tag) {
    super(channel);
    this.request = request;
    this.transfer = transfer;
    this.source = source;
    this.tag = tag;
  }

  @Override
  protected boolean advance() {
    if (!complete) {
      complete = RequestCalls.test(request, transfer.envelope);
    }
    return complete;
  }

  @Override
  protected boolean takesMessage() {
    return true;
  }

  @Override
  protected boolean withdraw() {
    if (advance()) {
      return false;
    }
    RequestCalls.cancel(request);
    while (!advance()) {
      Thread.onSpinWait();
    }
    return transfer.envelope.cancelled();
  }

  @Override
  protected Status result() {
    transfer.checkArrived();
    return transfer.status();
  }

  @Override
  protected long unseenBytes() {
    return transfer.parcel.bytes();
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
