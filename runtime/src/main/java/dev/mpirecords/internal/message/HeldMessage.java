package dev.mpirecords.internal.message;

import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link MatchedMessage}. */
public final class HeldMessage implements MatchedMessage {
  private final Receiver receiver;
  private final AtomicBoolean received = new AtomicBoolean();

  /** Filled by the probe, before any user sees this. */
  final Arrival arrival = new Arrival();

  private final Envelope envelope = arrival.envelope;

  HeldMessage(Receiver receiver) {
    this.receiver = receiver;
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
              transfer.arrival.takeOver(arrival);
              operation.beginMatched();
              return operation;
            })
        .await();
  }
}
