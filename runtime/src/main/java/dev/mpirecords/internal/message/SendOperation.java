package dev.mpirecords.internal.message;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.ffi.RequestCalls;
import dev.mpirecords.internal.progress.Operation;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.wire.Parcel;
import org.jspecify.annotations.Nullable;

/** A started send. */
final class SendOperation extends Operation<@Nullable Void> {
  final long bytes;

  /** {@link UnawaitedSends} owns it. */
  @Nullable SendOperation nextUnawaited;

  private final long communicator;
  private final Transfer transfer;
  private final int destination;
  private final int tag;
  private final boolean synchronous;
  private final @Nullable OwnedHandle persistent;
  private long request;

  SendOperation(
      Channel channel,
      Transfer transfer,
      int destination,
      int tag,
      boolean synchronous,
      @Nullable OwnedHandle persistent) {
    super(channel);
    bytes = transfer.parcel.bytes();
    communicator = channel.handle();
    this.transfer = transfer;
    this.destination = destination;
    this.tag = tag;
    this.synchronous = synchronous;
    this.persistent = persistent;
  }

  @Override
  protected void launch() {
    Parcel parcel = transfer.parcel;
    request =
        persistent != null
            ? RequestCalls.start(persistent)
            : MessageCalls.startSend(
                parcel.address(),
                parcel.count(),
                parcel.datatype(),
                destination,
                tag,
                communicator,
                synchronous);
  }

  @Override
  protected boolean advance() {
    try {
      return RequestCalls.test(request);
    } catch (MpiCallException e) {
      RequestCalls.afterFailedTest(persistent);
      throw e;
    }
  }

  @Override
  protected @Nullable Void result() {
    transfer.sent(destination);
    return null;
  }

  @Override
  protected long unseenBytes() {
    return bytes;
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
