package dev.mpirecords.internal.message;

import dev.mpirecords.Request;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.internal.progress.Waiting;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.wire.OpenArenas;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.codec.Codec;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sending half of point-to-point communication on one communicator. */
public final class Sender {
  private final Channel channel;
  private final Addressing addressing;

  public Sender(Channel channel) {
    this.channel = channel;
    addressing = new Addressing(channel.size());
  }

  public <T> void send(Codec<T> type, T value, int destination, int tag, boolean synchronous) {
    if (Waiting.mustPark()) {
      start(type, value, destination, tag, synchronous).await();
      return;
    }
    Transfer transfer = enter();
    try {
      transfer.offer(type, value);
      sendBlocking(transfer, destination, tag, synchronous);
    } finally {
      exit(transfer);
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
      start(data, Parcel.Access.READ, destination, tag, synchronous).await();
      return;
    }
    Transfer transfer = enter();
    try {
      transfer.offer(data, Parcel.Access.READ);
      sendBlocking(transfer, destination, tag, synchronous);
    } finally {
      exit(transfer);
    }
  }

  private Transfer enter() {
    return Transfer.enter(channel, "send");
  }

  private void exit(Transfer transfer) {
    transfer.release();
    channel.exit();
  }

  private void sendBlocking(Transfer transfer, int destination, int tag, boolean synchronous) {
    Parcel parcel = transfer.parcel;
    addressing.checkSend(synchronous ? "MPI_Ssend" : "MPI_Send", destination, tag);
    if (synchronous) {
      MessageCalls.sendSynchronous(
          parcel.address(), parcel.count(), parcel.datatype(), destination, tag, channel.handle());
    } else {
      MessageCalls.send(
          parcel.address(), parcel.count(), parcel.datatype(), destination, tag, channel.handle());
    }
    transfer.sent(destination);
  }

  /** Starts a send whose caller may never await it. */
  public <T> Request<@Nullable Void> sendAsync(Codec<T> type, T value, int destination, int tag) {
    return sendAsync(transfer -> transfer.offer(type, value), destination, tag);
  }

  /** Starts a send whose caller may never await it. */
  public Request<@Nullable Void> sendAsync(MpiData data, int destination, int tag) {
    return sendAsync(transfer -> transfer.offer(data, Parcel.Access.READ), destination, tag);
  }

  private SendOperation sendAsync(Consumer<Transfer> offer, int destination, int tag) {
    Consumer<Transfer> afterTidying =
        transfer -> {
          UnawaitedSends.testSome();
          offer.accept(transfer);
        };
    SendOperation send = start(afterTidying, destination, tag, false, null);
    UnawaitedSends.adopt(send);
    return send;
  }

  public <T> Request<@Nullable Void> start(
      Codec<T> type, T value, int destination, int tag, boolean synchronous) {
    return start(transfer -> transfer.offer(type, value), destination, tag, synchronous, null);
  }

  SendOperation start(
      MpiData data, Parcel.Access access, int destination, int tag, boolean synchronous) {
    return start(transfer -> transfer.offer(data, access), destination, tag, synchronous, null);
  }

  /** Starts a round of a persistent send, through MPI's own request if there is one. */
  SendOperation startRound(
      MpiData data, int destination, int tag, @Nullable OwnedHandle persistent) {
    return start(
        transfer -> transfer.offer(data, Parcel.Access.READ), destination, tag, false, persistent);
  }

  private SendOperation start(
      Consumer<Transfer> offer,
      int destination,
      int tag,
      boolean synchronous,
      @Nullable OwnedHandle persistent) {
    Transfer transfer = new Transfer();
    channel.enter("sendAsync");
    try {
      addressing.checkSend("MPI_Isend", destination, tag);
      offer.accept(transfer);
      SendOperation send =
          new SendOperation(channel, transfer, destination, tag, synchronous, persistent);
      send.begin();
      return send;
    } catch (RuntimeException | Error e) {
      transfer.release();
      throw e;
    } finally {
      channel.exit();
    }
  }
}
