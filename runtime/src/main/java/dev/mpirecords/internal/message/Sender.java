package dev.mpirecords.internal.message;

import dev.mpirecords.Request;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.request.WatchedMemory;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.trace.CallSite;
import dev.mpirecords.type.MpiData;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sending half of point-to-point communication on one communicator. */
public final class Sender {
  final CommunicatorState communicator;
  private final Addressing addressing;
  private final boolean strict = Checks.isStrict();

  public Sender(CommunicatorState communicator) {
    this.communicator = communicator;
    addressing = new Addressing(communicator.size());
  }

  public <T> void send(Codec<T> type, T value, int destination, int tag, boolean synchronous) {
    if (Waiting.mustPark()) {
      start(type, value, destination, tag, synchronous).await();
      return;
    }
    Outgoing transfer = enter();
    try {
      transfer.offer(type, value);
      sendBlocking(transfer, destination, tag, synchronous);
    } finally {
      transfer.exit(communicator);
    }
  }

  public void send(MpiData data, int destination, int tag, boolean synchronous) {
    if (OpenArenas.mayClose(data)) {
      OpenArenas.during(data, () -> sendData(data, destination, tag, synchronous));
    } else {
      sendData(data, destination, tag, synchronous);
    }
  }

  private void sendData(MpiData data, int destination, int tag, boolean synchronous) {
    if (Waiting.mustPark()) {
      start(data, BufferArgument.Access.READ, destination, tag, synchronous).await();
      return;
    }
    Outgoing transfer = enter();
    try {
      transfer.offer(data, BufferArgument.Access.READ);
      sendBlocking(transfer, destination, tag, synchronous);
    } finally {
      transfer.exit(communicator);
    }
  }

  private Outgoing enter() {
    Outgoing transfer = Outgoing.CACHE.borrow();
    transfer.enter(communicator, "send");
    return transfer;
  }

  private void sendBlocking(Outgoing transfer, int destination, int tag, boolean synchronous) {
    addressing.checkSend(synchronous ? "MPI_Ssend" : "MPI_Send", destination, tag);
    WatchedMemory sent = strict ? WatchedMemory.of(transfer.content.readData()) : null;
    try (var _ = transfer.waitFor(communicator, destination, tag)) {
      MessageCalls.send(
          transfer.argument, destination, tag, communicator.handle(), synchronous || strict);
    }
    transfer.sent(destination);
    if (sent != null) {
      sent.requireUnchanged(transfer.call(communicator, destination, tag), CallSite.here());
    }
  }

  /** Starts a send whose caller may never await it. */
  public <T> Request<@Nullable Void> sendAsync(
      Codec<T> type, T value, int destination, int tag, boolean synchronous) {
    return sendAsync(transfer -> transfer.offer(type, value), destination, tag, synchronous);
  }

  /** Starts a send whose caller may never await it. */
  public Request<@Nullable Void> sendAsync(
      MpiData data, int destination, int tag, boolean synchronous) {
    return sendAsync(
        transfer -> transfer.offer(data, BufferArgument.Access.READ),
        destination,
        tag,
        synchronous);
  }

  private SendOperation sendAsync(
      Consumer<Outgoing> offer, int destination, int tag, boolean synchronous) {
    Consumer<Outgoing> afterTidying =
        transfer -> {
          UnawaitedSends.testSome();
          offer.accept(transfer);
        };
    SendOperation send = start(afterTidying, destination, tag, synchronous, null);
    UnawaitedSends.adopt(send);
    return send;
  }

  public <T> Request<@Nullable Void> start(
      Codec<T> type, T value, int destination, int tag, boolean synchronous) {
    return start(transfer -> transfer.offer(type, value), destination, tag, synchronous, null);
  }

  SendOperation start(
      MpiData data, BufferArgument.Access access, int destination, int tag, boolean synchronous) {
    return start(transfer -> transfer.offer(data, access), destination, tag, synchronous, null);
  }

  /** Starts a round of a persistent send, through MPI's own request if there is one. */
  SendOperation startRound(
      MpiData data, int destination, int tag, @Nullable OwnedHandle persistent) {
    return start(
        transfer -> transfer.offer(data, BufferArgument.Access.READ),
        destination,
        tag,
        false,
        persistent);
  }

  private SendOperation start(
      Consumer<Outgoing> offer,
      int destination,
      int tag,
      boolean synchronous,
      @Nullable OwnedHandle persistent) {
    Outgoing transfer = new Outgoing();
    transfer.enter(communicator, "sendAsync");
    try {
      addressing.checkSend("MPI_Isend", destination, tag);
      offer.accept(transfer);
      SendOperation send =
          new SendOperation(
              communicator, transfer, destination, tag, synchronous || strict, persistent);
      send.begin();
      return send;
    } catch (RuntimeException | Error e) {
      transfer.release();
      throw e;
    } finally {
      communicator.exit();
    }
  }
}
