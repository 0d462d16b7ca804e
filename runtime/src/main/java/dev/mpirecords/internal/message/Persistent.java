package dev.mpirecords.internal.message;

import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.request.Repeatable;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/**
 * A persistent request. It is MPI's own where MPI can use the memory directly. A round over heap
 * memory, in checked mode, or that would overtake a queued receive, is an ordinary non-blocking
 * call.
 */
public abstract class Persistent<T extends @Nullable Object> extends Repeatable<T> {
  private final CommunicatorState communicator;
  private final BufferArgument held = new BufferArgument();
  private final boolean send;
  private final int peer;
  private final int tag;

  private @Nullable OwnedHandle handle;

  private Persistent(
      CommunicatorState communicator, boolean send, MpiData data, int peer, int tag) {
    super(
        communicator,
        (send ? "persistent send to " : "persistent receive from ")
            + Addressing.describe(peer, tag));
    this.communicator = communicator;
    this.send = send;
    this.peer = peer;
    this.tag = tag;
    communicator.enter(send ? "persistentSend" : "persistentReceive");
    try {
      Addressing addressing = new Addressing(communicator.size());
      if (send) {
        addressing.checkSend("MPI_Send_init", peer, tag);
      } else {
        addressing.checkReceive("MPI_Recv_init", peer, tag);
      }
      held.lend(
          data,
          send ? BufferArgument.Access.READ : BufferArgument.Access.WRITE,
          communicator.wire());
      handle = held.isStaged() || Checks.isOn() || peer == Envelope.PROC_NULL ? null : prepare();
    } catch (RuntimeException | Error e) {
      held.release();
      throw e;
    } finally {
      communicator.exit();
    }
  }

  private OwnedHandle prepare() {
    return MessageCalls.prepare(send, held, peer, tag, communicator.handle());
  }

  public static PersistentRequest<@Nullable Void> send(
      Sender sender, MpiData data, int destination, int tag) {
    return new Persistent<@Nullable Void>(sender.communicator, true, data, destination, tag) {
      @Override
      Request<@Nullable Void> startRound(@Nullable OwnedHandle request) {
        return sender.startRound(data, destination, tag, request);
      }
    };
  }

  public static PersistentRequest<Status> receive(
      Receiver receiver, MpiData data, int source, int tag) {
    return new Persistent<>(receiver.communicator, false, data, source, tag) {
      @Override
      Request<Status> startRound(@Nullable OwnedHandle request) {
        return receiver.start(data, source, tag, request);
      }
    };
  }

  abstract Request<T> startRound(@Nullable OwnedHandle request);

  @Override
  protected final Request<T> nextRound() {
    if (handle != null && handle.isClosed()) {
      // MPI freed it when the last round failed.
      handle = prepare();
    }
    return startRound(handle);
  }

  @Override
  protected final void release() {
    if (handle != null) {
      handle.close();
    }
    held.release();
  }
}
