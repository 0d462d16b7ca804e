package dev.mpirecords.internal.message;

import dev.mpirecords.internal.progress.NativeOperation;
import dev.mpirecords.internal.session.Channel;
import org.jspecify.annotations.Nullable;

/** A started send. */
final class SendOperation extends NativeOperation<@Nullable Void> {
  private final Transfer transfer;
  private final int destination;
  private final int tag;

  SendOperation(Channel channel, long request, Transfer transfer, int destination, int tag) {
    super(channel, request);
    this.transfer = transfer;
    this.destination = destination;
    this.tag = tag;
  }

  @Override
  protected @Nullable Void result() {
    transfer.sent(destination);
    return null;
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
    return "send to " + Addressing.describe(destination, tag);
  }
}
