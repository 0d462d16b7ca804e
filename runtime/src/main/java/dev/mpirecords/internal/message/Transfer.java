package dev.mpirecords.internal.message;

import dev.mpirecords.Message;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.codec.Framing;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of one message. A blocking call borrows its thread's transfer, so it allocates nothing; a
 * request has its own.
 *
 * <p>A receiver says what it expects, matches a message into {@link #envelope}, and only then makes
 * room. A message that does not fit is received into staging memory and thrown away: given a short
 * buffer, Open MPI writes past its end.
 */
final class Transfer {
  private static final ThreadLocal<Transfer> OF_THREAD = new ThreadLocal<>();

  final Parcel parcel = new Parcel();
  final Envelope envelope = new Envelope();

  private boolean borrowed;
  private @Nullable Codec<?> expectedType;
  private @Nullable MpiData expectedData;
  private @Nullable MpiMismatchException mismatch;
  private @Nullable Trace trace;

  /** How many elements an existing object can take. */
  private long capacity = Long.MAX_VALUE;

  /** A loop that keeps getting the same status gets the same object. */
  private @Nullable ReceivedStatus lastStatus;

  private @Nullable Codec<?> tracedType;

  static Transfer borrow() {
    Transfer transfer = OF_THREAD.get();
    // It is taken only when a user's accessor or constructor itself communicates.
    if (transfer == null || transfer.borrowed) {
      transfer = new Transfer();
      OF_THREAD.set(transfer);
    }
    transfer.borrowed = true;
    return transfer;
  }

  <T> void offer(Codec<T> type, T value) {
    trace = Trace.begin();
    parcel.pack(type.framing(), value);
    traceAs(type);
  }

  void offer(MpiData data, Parcel.Access access) {
    trace = Trace.begin();
    parcel.lend(data, access);
    traceAs(parcel.lentType());
  }

  void expect(Codec<?> type, int source) {
    if (source == Envelope.PROC_NULL && type.framing().kind() != Framing.Kind.RUN) {
      throw new MpiUsageException(
          "A receive from PROC_NULL has no "
              + type
              + " to return. Receive into a buffer, or a list or array of fixed-size values, or skip the call.");
    }
    expectedType = type;
    trace = Trace.begin();
    parcel.expect(type.framing());
    traceAs(type);
  }

  <T> void expectInto(Codec<T> type, T target, int source) {
    capacity = type.framing().capacityOf(Objects.requireNonNull(target, "target"));
    expect(type, source);
  }

  void expect(MpiData data) {
    expectedData = data;
    offer(data, Parcel.Access.WRITE);
  }

  private void traceAs(@Nullable Codec<?> type) {
    if (trace != null) {
      tracedType = type;
    }
  }

  /** Notes that MPI has finished sending. */
  void sent(int destination) {
    if (trace != null) {
      trace.end("send", tracedType, destination, parcel.bytes());
    }
  }

  private void received() {
    if (trace != null) {
      trace.end("receive", tracedType, envelope.source(), envelope.bytes());
    }
  }

  /** Makes the parcel ready for the matched message. */
  void makeRoom() {
    mismatch = misfit();
    if (mismatch != null) {
      parcel.reserveBytes(envelope.bytes());
    } else if (expectedType != null) {
      parcel.reserve(isSingle() ? 1 : elements());
    }
  }

  /** Receives the matched message, blocking inside MPI. */
  void receiveMatched() {
    makeRoom();
    if (envelope.source() != Envelope.PROC_NULL) {
      MessageCalls.receiveMatched(
          parcel.address(), parcel.count(), parcel.datatype(), envelope.message());
    }
  }

  /** Judges a message that MPI received with no probe. */
  void checkArrived() {
    mismatch = misfit();
  }

  private boolean isSingle() {
    return expectedType != null && expectedType.framing().kind() == Framing.Kind.SINGLE;
  }

  private long elements() {
    return envelope.bytes() == 0 ? 0 : envelope.bytes() / parcel.elementBytes();
  }

  private @Nullable MpiMismatchException misfit() {
    long bytes = envelope.bytes();
    long each = parcel.elementBytes();
    if (isSingle() ? bytes == each : bytes == 0) {
      return null;
    }
    if (isSingle() || each == 0 || bytes % each != 0) {
      String element =
          expectedType != null
              ? expectedType.framing().element().toString()
              : "element of the " + expectedData;
      boolean several = isSingle() && each > 0 && bytes % each == 0;
      return mismatch(
          "one " + element + " is " + each + " bytes",
          several
              ? "If the sender sent a list, an array or a buffer, receive one of those."
              : "The sender used another type, another version of it or another wire mode; Communicator.verify compares them.");
    }
    if (bytes / each > capacity) {
      return mismatch(
          "the " + expectedType + " holds only " + capacity * each + " bytes",
          "Receive into a longer one, or let receive make a new one.");
    }
    if (expectedData != null && bytes / each > parcel.count()) {
      return mismatch(
          "the " + expectedData + " holds only " + parcel.count() * each + " bytes",
          "Receive into a larger buffer, or probe for the size first.");
    }
    return null;
  }

  private MpiMismatchException mismatch(String problem, String remedy) {
    return new MpiMismatchException(
        "rank %d received %d bytes from %s, but %s. The message was dropped. %s"
            .formatted(
                Lifecycle.worldRank(),
                envelope.bytes(),
                Addressing.describe(envelope.source(), envelope.tag()),
                problem,
                remedy));
  }

  <T> T value(Codec<T> type) {
    throwIfMismatched();
    T value = parcel.unpack(type.framing());
    received();
    return value;
  }

  <T> Message<T> message(Codec<T> type) {
    return new Message<>(value(type), envelope.source(), envelope.tag());
  }

  Status status() {
    throwIfMismatched();
    long elements = elements();
    parcel.writeBack(elements);
    return statusOf(elements);
  }

  <T> Status refill(Codec<T> type, T target) {
    throwIfMismatched();
    parcel.unpackInto(type.framing(), target);
    return statusOf(parcel.count());
  }

  private Status statusOf(long elements) {
    received();
    ReceivedStatus status = lastStatus;
    if (status == null || !status.describes(envelope, elements)) {
      status = new ReceivedStatus(envelope.source(), envelope.tag(), elements, envelope.bytes());
      lastStatus = status;
    }
    return status;
  }

  private void throwIfMismatched() {
    if (mismatch != null) {
      // It may have been made on the emissary.
      mismatch.fillInStackTrace();
      throw mismatch;
    }
  }

  void release() {
    parcel.release();
    expectedType = null;
    expectedData = null;
    mismatch = null;
    trace = null;
    capacity = Long.MAX_VALUE;
    borrowed = false;
  }
}
