package dev.mpirecords.internal.message;

import dev.mpirecords.Request;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.internal.progress.Waiting;
import dev.mpirecords.internal.session.Channel;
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
    channel.enter("send");
    return Transfer.borrow();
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

  public <T> Request<@Nullable Void> start(
      Codec<T> type, T value, int destination, int tag, boolean synchronous) {
    return start(transfer -> transfer.offer(type, value), destination, tag, synchronous);
  }

  public Request<@Nullable Void> start(
      MpiData data, Parcel.Access access, int destination, int tag, boolean synchronous) {
    return start(transfer -> transfer.offer(data, access), destination, tag, synchronous);
  }

  private Request<@Nullable Void> start(
      Consumer<Transfer> offer, int destination, int tag, boolean synchronous) {
    channel.enter("sendAsync");
    Transfer transfer = new Transfer();
    try {
      addressing.checkSend("MPI_Isend", destination, tag);
      offer.accept(transfer);
      Parcel parcel = transfer.parcel;
      long request =
          MessageCalls.startSend(
              parcel.address(),
              parcel.count(),
              parcel.datatype(),
              destination,
              tag,
              channel.handle(),
              synchronous);
      return new SendOperation(channel, request, transfer, destination, tag).begin();
    } catch (RuntimeException | Error e) {
      transfer.release();
      throw e;
    } finally {
      channel.exit();
    }
  }
}
