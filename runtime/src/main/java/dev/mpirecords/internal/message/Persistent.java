package dev.mpirecords.internal.message;

import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/**
 * A persistent request. It is MPI's own where MPI can use the memory directly. A round over heap
 * memory, in checked mode, or that would overtake a queued receive, is an ordinary non-blocking
 * call.
 */
public abstract non-sealed class Persistent<T extends @Nullable Object>
    implements PersistentRequest<T> {
  private final Channel channel;
  private final String description;
  private final Parcel held = new Parcel();
  private final boolean send;
  private final int peer;
  private final int tag;

  private @Nullable OwnedHandle handle;
  private @Nullable Request<T> round;
  private boolean closed;

  private Persistent(Channel channel, boolean send, MpiData data, int peer, int tag) {
    this.channel = channel;
    this.send = send;
    this.peer = peer;
    this.tag = tag;
    description =
        (send ? "persistent send to " : "persistent receive from ")
            + Addressing.describe(peer, tag);
    channel.enter(send ? "persistentSend" : "persistentReceive");
    try {
      Addressing addressing = new Addressing(channel.size());
      if (send) {
        addressing.checkSend("MPI_Send_init", peer, tag);
      } else {
        addressing.checkReceive("MPI_Recv_init", peer, tag);
      }
      held.lend(data, send ? Parcel.Access.READ : Parcel.Access.WRITE);
      handle = held.isStaged() || Checks.isOn() || peer == Envelope.PROC_NULL ? null : prepare();
    } catch (RuntimeException | Error e) {
      held.release();
      throw e;
    } finally {
      channel.exit();
    }
  }

  private OwnedHandle prepare() {
    return MessageCalls.prepare(
        send, held.address(), held.count(), held.datatype(), peer, tag, channel.handle());
  }

  public static PersistentRequest<@Nullable Void> send(
      Channel channel, Sender sender, MpiData data, int destination, int tag) {
    return new Persistent<@Nullable Void>(channel, true, data, destination, tag) {
      @Override
      Request<@Nullable Void> startRound(@Nullable OwnedHandle request) {
        return sender.startRound(data, destination, tag, request);
      }
    };
  }

  public static PersistentRequest<Status> receive(
      Receiver receiver, MpiData data, int source, int tag) {
    return new Persistent<>(receiver.channel, false, data, source, tag) {
      @Override
      Request<Status> startRound(@Nullable OwnedHandle request) {
        return receiver.start(data, source, tag, request);
      }
    };
  }

  abstract Request<T> startRound(@Nullable OwnedHandle request);

  @Override
  public final synchronized Request<T> start() {
    channel.enter("start");
    try {
      if (closed) {
        throw new MpiUsageException(
            "The " + description + " is closed. Close it only after its last round.");
      }
      requireIdle("started");
      if (handle != null && handle.isClosed()) {
        // MPI freed it when the last round failed.
        handle = prepare();
      }
      Request<T> started = startRound(handle);
      round = started;
      return started;
    } finally {
      channel.exit();
    }
  }

  private void requireIdle(String action) {
    if (round != null && !round.test()) {
      throw new MpiUsageException(
          "The "
              + description
              + " cannot be "
              + action
              + " while its last round is pending. Await that round first.");
    }
  }

  @Override
  public final synchronized void close() {
    if (closed) {
      return;
    }
    requireIdle("closed");
    Gate.enter("close");
    try {
      closed = true;
      if (handle != null) {
        handle.close();
      }
      held.release();
    } finally {
      Gate.exit();
    }
  }

  @Override
  public final String toString() {
    return description;
  }
}
