package dev.mpirecords.internal.message;

import static dev.mpirecords.internal.message.DirectCalls.NO_SLOT;

import dev.mpirecords.Message;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.quirk.Transport;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.request.Emissary;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.type.MpiData;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The receiving half of point-to-point communication on one communicator. */
public final class Receiver {
  final CommunicatorState communicator;
  final Addressing addressing;
  final Matcher matcher;

  public Receiver(CommunicatorState communicator) {
    this.communicator = communicator;
    addressing = new Addressing(communicator.size());
    matcher = Matcher.of(communicator);
  }

  public <T> T receive(Codec<T> type, int source, int tag) {
    return receive(type, Incoming::value, source, tag);
  }

  public <T> Message<T> receiveMessage(Codec<T> type, int source, int tag) {
    return receive(type, Incoming::message, source, tag);
  }

  private <T, R> R receive(
      Codec<T> type, BiFunction<Incoming, Codec<T>, R> reader, int source, int tag) {
    if (mayBlock()) {
      Incoming transfer = enter();
      try {
        transfer.expect(type, source);
        if (receiveDirectly(transfer, source, tag)) {
          return reader.apply(transfer, type);
        }
      } finally {
        transfer.exit(communicator);
      }
    }
    return queueValue(type, reader, source, tag).await();
  }

  public Status receive(MpiData data, int source, int tag) {
    return OpenArenas.mayClose(data)
        ? OpenArenas.resultDuring(data, () -> receiveData(data, source, tag))
        : receiveData(data, source, tag);
  }

  private Status receiveData(MpiData data, int source, int tag) {
    if (mayBlock()) {
      Incoming transfer = enter();
      try {
        transfer.expect(data);
        if (receiveDirectly(transfer, source, tag)) {
          return transfer.status();
        }
      } finally {
        transfer.exit(communicator);
      }
    }
    return queueData(data, source, tag).await();
  }

  public <T> Status receiveInto(Codec<T> type, T target, int source, int tag) {
    if (mayBlock()) {
      Incoming transfer = enter();
      try {
        transfer.expectInto(type, target, source);
        if (receiveDirectly(transfer, source, tag)) {
          return transfer.refill(type, target);
        }
      } finally {
        transfer.exit(communicator);
      }
    }
    return queue(
            Goal.RECEIVE,
            transfer -> transfer.expectInto(type, target, source),
            transfer -> transfer.refill(type, target),
            source,
            tag)
        .await();
  }

  /** Whether a blocking call is likely to be let into MPI, and need not wait in the matcher. */
  private boolean mayBlock() {
    return matcher.isEmpty() && !Waiting.mustPark();
  }

  private Incoming enter() {
    Incoming transfer = Incoming.CACHE.borrow();
    transfer.enter(communicator, "receive");
    return transfer;
  }

  /** Returns false, having done nothing, if the receive must queue after all. */
  private boolean receiveDirectly(Incoming transfer, int source, int tag) {
    addressing.checkReceive("MPI_Mprobe", source, tag);
    if (source == Envelope.PROC_NULL) {
      transfer.envelope.setFromNobody();
      transfer.receiveMatched(communicator.handle());
      return true;
    }
    int slot = matcher.enterDirect(source, tag);
    if (slot == NO_SLOT) {
      return false;
    }
    try (var _ = transfer.waitFor(communicator, source, tag)) {
      if (!transfer.tryReceiveShort(source, tag, communicator.handle())) {
        transfer.arrival.match(source, tag, communicator.handle());
        transfer.receiveMatched(communicator.handle());
      }
      return true;
    } finally {
      matcher.exitDirect(slot);
    }
  }

  public <T> Request<T> start(Codec<T> type, int source, int tag) {
    return unattended(() -> queueValue(type, Incoming::value, source, tag));
  }

  public <T> Request<Message<T>> startMessage(Codec<T> type, int source, int tag) {
    return unattended(() -> queueValue(type, Incoming::message, source, tag));
  }

  /** Starts a buffer receive that probes first, so that no message can overrun the buffer. */
  public Request<Status> startProbing(MpiData data, int source, int tag) {
    return unattended(() -> queueData(data, source, tag));
  }

  /** The sender may be blocked until this receive matches, whatever the caller does meanwhile. */
  private <T> Request<T> unattended(Supplier<Request<T>> queue) {
    if (Gate.allowsAnyThread() && Gate.isOpen()) {
      Emissary.running();
    }
    Request<T> request = queue.get();
    matcher.watch();
    return request;
  }

  private Request<Status> queueData(MpiData data, int source, int tag) {
    return queue(Goal.RECEIVE, transfer -> transfer.expect(data), Incoming::status, source, tag);
  }

  private <T, R> Request<R> queueValue(
      Codec<T> type, BiFunction<Incoming, Codec<T>, R> reader, int source, int tag) {
    return queue(
        Goal.RECEIVE,
        transfer -> transfer.expect(type, source),
        transfer -> reader.apply(transfer, type),
        source,
        tag);
  }

  /**
   * Starts a buffer receive. Only the user's own native memory goes to MPI with no probe, unless no
   * thread may probe for the caller.
   *
   * @param persistent the same receive as a request of MPI's, if there is one
   */
  public Request<Status> start(
      MpiData data, int source, int tag, @Nullable OwnedHandle persistent) {
    Request<Status> posted =
        this.<@Nullable Request<Status>>starting(
            source, tag, transfer -> tryPost(transfer, data, source, tag, persistent));
    return posted != null ? posted : startProbing(data, source, tag);
  }

  private @Nullable Request<Status> tryPost(
      Incoming transfer, MpiData data, int source, int tag, @Nullable OwnedHandle persistent) {
    transfer.expect(data);
    boolean unsafe =
        transfer.isStaged() || (source == Envelope.ANY_SOURCE && !Transport.canPostAnySource());
    boolean probes = source == Envelope.PROC_NULL || (unsafe && Gate.allowsAnyThread());
    int slot = probes ? NO_SLOT : matcher.enterDirect(source, tag);
    if (slot == NO_SLOT) {
      transfer.release();
      return null;
    }
    try {
      return new PostedReceive(communicator, transfer, source, tag, persistent).begin();
    } finally {
      matcher.exitDirect(slot);
    }
  }

  <T> ProbingOperation<T> queue(
      Goal goal, Consumer<Incoming> expect, Function<Incoming, T> reader, int source, int tag) {
    return starting(
        source,
        tag,
        transfer -> {
          expect.accept(transfer);
          ProbingOperation<T> operation =
              new ProbingOperation<>(communicator, matcher, goal, transfer, reader, source, tag);
          if (source == Envelope.PROC_NULL) {
            transfer.envelope.setFromNobody();
            operation.beginMatched();
          } else {
            Gate.requireAnyThread("A non-blocking receive of a value");
            operation.begin();
          }
          return operation;
        });
  }

  /** Runs the start of a request, which owns the transfer if it returns. */
  <R extends @Nullable Object> R starting(int source, int tag, Function<Incoming, R> start) {
    Incoming transfer = new Incoming();
    transfer.enter(communicator, "receive");
    try {
      addressing.checkReceive("MPI_Irecv", source, tag);
      return start.apply(transfer);
    } catch (RuntimeException | Error e) {
      transfer.release();
      throw e;
    } finally {
      communicator.exit();
    }
  }

  /** Refuses now whatever a later receive would refuse. */
  public void check(Codec<?> type, int source, int tag) {
    check(transfer -> transfer.expect(type, source), source, tag);
  }

  public void check(MpiData data, int source, int tag) {
    check(transfer -> transfer.expect(data), source, tag);
  }

  private void check(Consumer<Incoming> expect, int source, int tag) {
    Incoming transfer = enter();
    try {
      addressing.checkReceive("MPI_Mprobe", source, tag);
      expect.accept(transfer);
    } finally {
      transfer.exit(communicator);
    }
  }
}
