package dev.mpirecords.internal.message;

import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.internal.session.Shutdown;
import dev.mpirecords.internal.trace.CallSite;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link MatchedMessage}. */
public final class HeldMessage implements MatchedMessage {
  /** In strict mode, those that the program holds, with where it got each. */
  private static final Map<HeldMessage, CallSite> UNRECEIVED = new ConcurrentHashMap<>();

  static {
    Shutdown.addHook(Shutdown.Stage.REQUESTS, HeldMessage::listUnreceived);
  }

  private final Receiver receiver;
  private final AtomicBoolean received = new AtomicBoolean();

  /** Filled by the probe, before any user sees this. */
  final Arrival arrival = new Arrival();

  private final Envelope envelope = arrival.envelope;

  HeldMessage(Receiver receiver) {
    this.receiver = receiver;
  }

  /** Call it when the program gets the message. */
  MatchedMessage handedOver() {
    if (Checks.isStrict() && envelope.source() != Envelope.PROC_NULL) {
      UNRECEIVED.put(this, CallSite.here());
    }
    return this;
  }

  /** Their senders may be waiting, so MPI could not finish. */
  private static void listUnreceived(Shutdown.Leftovers leftovers) {
    UNRECEIVED.forEach((message, site) -> leftovers.stuck().add(message.unreceived(site)));
  }

  private String unreceived(CallSite site) {
    return "a message from %s, matched%s and never received"
        .formatted(Addressing.describe(envelope.source(), envelope.tag()), site.at());
  }

  @Override
  public Status status() {
    return ReceivedStatus.probed(envelope, receiver.communicator.wire());
  }

  @Override
  public <T extends @Nullable Object> T receive(MpiType<T> type) {
    Codec<T> codec = Codec.of(type);
    return receive(
        transfer -> transfer.expect(codec, envelope.source()), transfer -> transfer.value(codec));
  }

  @Override
  public Status receive(MpiData data) {
    return OpenArenas.resultDuring(
        data, () -> receive(transfer -> transfer.expect(data), Incoming::status));
  }

  private <T> T receive(Consumer<Incoming> expect, Function<Incoming, T> reader) {
    int source = envelope.source();
    int tag = envelope.tag();
    return receiver
        .starting(
            source,
            tag,
            transfer -> {
              expect.accept(transfer);
              ProbingOperation<T> operation =
                  new ProbingOperation<>(
                      receiver.communicator,
                      receiver.matcher,
                      Goal.RECEIVE,
                      transfer,
                      reader,
                      source,
                      tag);
              if (received.getAndSet(true)) {
                throw new MpiUsageException(
                    "The message from "
                        + Addressing.describe(source, tag)
                        + " has been received already. Probe again for the next one.");
              }
              UNRECEIVED.remove(this);
              transfer.arrival.takeOver(arrival);
              operation.beginMatched();
              return operation;
            })
        .await();
  }
}
