package dev.mpirecords.internal.message;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/** A started send. */
final class SendOperation extends Operation<@Nullable Void> {
  final long bytes;

  /** {@link UnawaitedSends} owns it. */
  @Nullable SendOperation nextUnawaited;

  private final CommunicatorState communicator;
  private final Outgoing transfer;
  private final int destination;
  private final int tag;
  private final boolean synchronous;
  private final @Nullable OwnedHandle persistent;
  private long request;

  SendOperation(
      CommunicatorState communicator,
      Outgoing transfer,
      int destination,
      int tag,
      boolean synchronous,
      @Nullable OwnedHandle persistent) {
    super(communicator);
    bytes = transfer.argument.bytes();
    this.communicator = communicator;
    this.transfer = transfer;
    this.destination = destination;
    this.tag = tag;
    this.synchronous = synchronous;
    this.persistent = persistent;
  }

  @Override
  protected void launch() {
    request =
        persistent != null
            ? RequestCalls.start(persistent)
            : MessageCalls.startSend(
                transfer.argument, destination, tag, communicator.handle(), synchronous);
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
  public Call call() {
    return transfer.call(communicator, destination, tag);
  }

  @Override
  protected @Nullable MpiData sentData() {
    return transfer.content.readData();
  }

  @Override
  protected boolean mayBeForgotten() {
    return true;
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
