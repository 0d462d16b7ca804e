package dev.mpirecords.internal.message;

import dev.mpirecords.Message;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.progress.Waiting;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.codec.Codec;
import java.util.function.Consumer;
import java.util.function.Function;

/** The receiving half of point-to-point communication on one communicator. */
public final class Receiver {
  final Channel channel;
  final Addressing addressing;
  final Matcher matcher;

  public Receiver(Channel channel) {
    this.channel = channel;
    addressing = new Addressing(channel.size());
    matcher = Matcher.of(channel.handle());
  }

  /** Whether a blocking call must wait in the matcher instead of inside MPI. */
  boolean mustQueue() {
    return !matcher.isEmpty() || Waiting.mustPark();
  }

  public <T> T receive(Codec<T> type, int source, int tag) {
    if (mustQueue()) {
      return queueValue(type, source, tag).await();
    }
    Transfer transfer = enter();
    try {
      transfer.expect(type, source);
      receiveBlocking(transfer, source, tag);
      return transfer.value(type);
    } finally {
      exit(transfer);
    }
  }

  public <T> Message<T> receiveMessage(Codec<T> type, int source, int tag) {
    if (mustQueue()) {
      return queueMessage(type, source, tag).await();
    }
    Transfer transfer = enter();
    try {
      transfer.expect(type, source);
      receiveBlocking(transfer, source, tag);
      return transfer.message(type);
    } finally {
      exit(transfer);
    }
  }

  public Status receive(MpiData data, int source, int tag) {
    if (mustQueue()) {
      return queueData(data, source, tag).await();
    }
    Transfer transfer = enter();
    try {
      transfer.expect(data);
      receiveBlocking(transfer, source, tag);
      return transfer.status();
    } finally {
      exit(transfer);
    }
  }

  public <T> Status receiveInto(Codec<T> type, T target, int source, int tag) {
    if (mustQueue()) {
      return queue(
              Goal.RECEIVE,
              transfer -> transfer.expectInto(type, target, source),
              transfer -> transfer.refill(type, target),
              source,
              tag)
          .await();
    }
    Transfer transfer = enter();
    try {
      transfer.expectInto(type, target, source);
      receiveBlocking(transfer, source, tag);
      return transfer.refill(type, target);
    } finally {
      exit(transfer);
    }
  }

  private Transfer enter() {
    channel.enter("receive");
    return Transfer.borrow();
  }

  private void exit(Transfer transfer) {
    transfer.release();
    channel.exit();
  }

  private void receiveBlocking(Transfer transfer, int source, int tag) {
    addressing.checkReceive("MPI_Mprobe", source, tag);
    if (source == Envelope.PROC_NULL) {
      transfer.envelope.setFromNobody();
    } else {
      MessageCalls.match(source, tag, channel.handle(), transfer.envelope);
    }
    transfer.receiveMatched();
  }

  public <T> Request<T> start(Codec<T> type, int source, int tag) {
    return unattended(queueValue(type, source, tag));
  }

  public <T> Request<Message<T>> startMessage(Codec<T> type, int source, int tag) {
    return unattended(queueMessage(type, source, tag));
  }

  /** Starts a buffer receive that probes first, so that no message can overrun the buffer. */
  public Request<Status> startProbing(MpiData data, int source, int tag) {
    return unattended(queueData(data, source, tag));
  }

  /** The sender may be blocked until this receive matches, whatever the caller does meanwhile. */
  private <T> Request<T> unattended(Request<T> request) {
    matcher.watch();
    return request;
  }

  private Request<Status> queueData(MpiData data, int source, int tag) {
    return queue(Goal.RECEIVE, transfer -> transfer.expect(data), Transfer::status, source, tag);
  }

  private <T> Request<T> queueValue(Codec<T> type, int source, int tag) {
    return queue(
        Goal.RECEIVE,
        transfer -> transfer.expect(type, source),
        transfer -> transfer.value(type),
        source,
        tag);
  }

  private <T> Request<Message<T>> queueMessage(Codec<T> type, int source, int tag) {
    return queue(
        Goal.RECEIVE,
        transfer -> transfer.expect(type, source),
        transfer -> transfer.message(type),
        source,
        tag);
  }

  public Request<Status> start(MpiData data, int source, int tag) {
    // Checked mode must survive a message of any size, unless no thread may probe for it.
    if (!canPost(source) || (Checks.isOn() && Gate.allowsAnyThread())) {
      return startProbing(data, source, tag);
    }
    return starting(
        source,
        tag,
        transfer -> {
          transfer.expect(data);
          transfer.makeRoomUnprobed();
          Parcel parcel = transfer.parcel;
          long request =
              MessageCalls.startReceive(
                  parcel.address(),
                  parcel.count(),
                  parcel.datatype(),
                  source,
                  tag,
                  channel.handle());
          return new PostedReceive(channel, request, transfer, source, tag).begin();
        });
  }

  /** Whether a buffer receive can go straight to MPI without overtaking an earlier one. */
  boolean canPost(int source) {
    return matcher.isEmpty() && source != Envelope.PROC_NULL;
  }

  <T> ProbingOperation<T> queue(
      Goal goal, Consumer<Transfer> expect, Function<Transfer, T> reader, int source, int tag) {
    return starting(
        source,
        tag,
        transfer -> {
          expect.accept(transfer);
          ProbingOperation<T> operation =
              new ProbingOperation<>(channel, matcher, goal, transfer, reader, source, tag);
          if (source == Envelope.PROC_NULL) {
            transfer.envelope.setFromNobody();
            operation.begin();
            operation.accept(transfer.envelope);
          } else {
            Gate.requireAnyThread("A non-blocking receive of a value");
            operation.begin();
            matcher.post(operation);
          }
          return operation;
        });
  }

  /** Runs the start of a request, which owns the transfer if it returns. */
  <R> R starting(int source, int tag, Function<Transfer, R> start) {
    channel.enter("receive");
    Transfer transfer = new Transfer();
    try {
      addressing.checkReceive("MPI_Irecv", source, tag);
      return start.apply(transfer);
    } catch (RuntimeException | Error e) {
      transfer.release();
      throw e;
    } finally {
      channel.exit();
    }
  }

  /** Refuses now whatever a later receive would refuse. */
  public void check(Codec<?> type, int source, int tag) {
    check(transfer -> transfer.expect(type, source), source, tag);
  }

  public void check(MpiData data, int source, int tag) {
    check(transfer -> transfer.expect(data), source, tag);
  }

  private void check(Consumer<Transfer> expect, int source, int tag) {
    Transfer transfer = enter();
    try {
      addressing.checkReceive("MPI_Mprobe", source, tag);
      expect.accept(transfer);
    } finally {
      exit(transfer);
    }
  }
}
