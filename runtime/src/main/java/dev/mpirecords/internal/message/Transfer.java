package dev.mpirecords.internal.message;

import dev.mpirecords.Message;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.progress.Shortage;
import dev.mpirecords.internal.session.Channel;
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
  private static final String LARGER_BUFFER =
      "Receive into a larger buffer, or probe for the size first.";

  private static final ThreadLocal<Transfer> OF_THREAD = new ThreadLocal<>();

  /** What MPI sees. */
  final Parcel parcel = new Parcel();

  final Arrival arrival = new Arrival();
  final Envelope envelope = arrival.envelope;

  private final Shortage shortage = new Shortage();

  /** In checked mode, keeps the user's elements apart from the parcel, which adds a header. */
  private final @Nullable CheckedContent checked =
      Checks.isOn() ? new CheckedContent(parcel) : null;

  private final Parcel content = checked == null ? parcel : checked.content;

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

  /** Enters the channel, and lends the thread's transfer until {@link #release}. */
  static Transfer enter(Channel channel, String verb) {
    Transfer transfer = OF_THREAD.get();
    // It is taken only when a user's accessor or constructor itself communicates.
    if (transfer == null || transfer.borrowed) {
      transfer = new Transfer();
      OF_THREAD.set(transfer);
    }
    channel.enter(verb);
    transfer.borrowed = true;
    return transfer;
  }

  <T> void offer(Codec<T> type, T value) {
    trace = Trace.begin();
    content.pack(type.framing(), value);
    if (checked != null) {
      checked.describe(type);
      checked.seal();
    }
    traceAs(type);
  }

  void offer(MpiData data, Parcel.Access access) {
    lend(data, access);
    if (checked != null) {
      checked.seal();
    }
  }

  private void lend(MpiData data, Parcel.Access access) {
    trace = Trace.begin();
    if (checked == null) {
      content.lend(data, access);
    } else {
      checked.lend(data, access);
    }
    traceAs(content.lentType());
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
    content.expect(type.framing());
    if (checked != null) {
      checked.describe(type);
    }
    traceAs(type);
  }

  <T> void expectInto(Codec<T> type, T target, int source) {
    capacity = type.framing().capacityOf(Objects.requireNonNull(target, "target"));
    expect(type, source);
  }

  void expect(MpiData data) {
    expectedData = data;
    lend(data, Parcel.Access.WRITE);
  }

  private void traceAs(@Nullable Codec<?> type) {
    if (trace != null) {
      tracedType = type;
    }
  }

  /** Notes that MPI has finished sending. */
  void sent(int destination) {
    if (trace != null) {
      trace.end("send", tracedType, destination, content.bytes());
    }
  }

  private void received() {
    if (trace != null) {
      trace.end("receive", tracedType, envelope.source(), bytes());
    }
  }

  /** Whether MPI would be given staging memory, and not the user's. */
  boolean isStaged() {
    return checked != null || parcel.isStaged();
  }

  /** Receives the matched message, blocking inside MPI. */
  void receiveMatched(long communicator) {
    while (!tryMakeRoom(false)) {
      Shortage.pause();
    }
    if (envelope.source() != Envelope.PROC_NULL) {
      arrival.receive(communicator);
    }
  }

  /** Starts receiving the held message, and returns false if there is no room for it yet. */
  boolean tryStartReceiving() {
    return shortage.isDue() && tryMakeRoom(envelope.source() != Envelope.PROC_NULL);
  }

  private boolean tryMakeRoom(boolean thenStart) {
    try {
      makeRoom();
      // Staged objects have no gaps, so they can arrive packed. That skips MPICH's struct engine.
      arrival.aimAt(parcel, expectedType != null);
      if (thenStart) {
        arrival.start();
      }
      shortage.reset();
      return true;
    } catch (OutOfMemoryError e) {
      shortage.endure(e, envelope);
      return false;
    }
  }

  private void makeRoom() {
    if (checked == null && mismatch == null) {
      mismatch = misfit();
    }
    if (checked != null || mismatch != null) {
      parcel.reserveBytes(envelope.bytes());
    } else if (expectedType != null) {
      parcel.reserve(isSingle() ? 1 : elements());
    }
  }

  /** Posts a buffer receive with no probe, and returns the request. */
  long post(int source, int tag, long communicator) {
    if (!isStaged()) {
      return MessageCalls.startReceive(
          parcel.address(), parcel.count(), parcel.datatype(), source, tag, communicator);
    }
    if (checked != null) {
      checked.reserve();
    }
    return arrival.postGuarded(parcel.bytes(), source, tag, communicator);
  }

  /** Judges a message that MPI received with no probe. */
  void checkArrived() {
    if (isStaged() && envelope.bytes() > parcel.bytes()) {
      throw truncated(Addressing.describe(envelope.source(), envelope.tag()));
    }
    mismatch = misfit();
  }

  /** Says what a blocking receive would, if a posted one failed and left the memory untouched. */
  RuntimeException explain(MpiCallException failure, String sender) {
    return isStaged() && failure.errorClass().equals("MPI_ERR_TRUNCATE")
        ? truncated(sender)
        : failure;
  }

  private MpiMismatchException truncated(String sender) {
    return new MpiMismatchException(
        "rank %d received a message from %s that is longer than the %d bytes of the %s. The message was dropped. %s"
            .formatted(
                Lifecycle.worldRank(),
                sender,
                content.count() * content.elementBytes(),
                expectedData,
                LARGER_BUFFER));
  }

  private boolean isSingle() {
    return expectedType != null && expectedType.framing().kind() == Framing.Kind.SINGLE;
  }

  private long bytes() {
    return checked == null ? envelope.bytes() : Checks.payload(envelope.bytes());
  }

  private long elements() {
    return bytes() == 0 ? 0 : bytes() / content.elementBytes();
  }

  private @Nullable MpiMismatchException misfit() {
    long bytes = bytes();
    long each = content.elementBytes();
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
    if (expectedData != null && bytes / each > content.count()) {
      return mismatch(
          "the " + expectedData + " holds only " + content.count() * each + " bytes",
          LARGER_BUFFER);
    }
    return null;
  }

  private MpiMismatchException mismatch(String problem, String remedy) {
    return new MpiMismatchException(
        "rank %d received %d bytes from %s, but %s. The message was dropped. %s"
            .formatted(
                Lifecycle.worldRank(),
                bytes(),
                Addressing.describe(envelope.source(), envelope.tag()),
                problem,
                remedy));
  }

  <T> T value(Codec<T> type) {
    while (true) {
      try {
        acceptValue();
        T value = content.unpack(type.framing());
        received();
        return value;
      } catch (OutOfMemoryError e) {
        shortage.endure(e, envelope);
        Shortage.pause();
      }
    }
  }

  <T> Message<T> message(Codec<T> type) {
    return new Message<>(value(type), envelope.source(), envelope.tag());
  }

  Status status() {
    long elements = deliver();
    if (checked != null) {
      checked.open(elements);
    }
    return statusOf(elements);
  }

  <T> Status refill(Codec<T> type, T target) {
    acceptValue();
    content.unpackInto(type.framing(), target);
    return statusOf(content.count());
  }

  private void acceptValue() {
    long elements = deliver();
    if (checked != null) {
      checked.open(isSingle() ? 1 : elements);
    }
  }

  private Status statusOf(long elements) {
    received();
    ReceivedStatus status = lastStatus;
    if (status == null || !status.describes(envelope, elements, bytes())) {
      status = new ReceivedStatus(envelope.source(), envelope.tag(), elements, bytes());
      lastStatus = status;
    }
    return status;
  }

  /** Brings the message to the parcel and counts its elements, unless it does not fit. */
  private long deliver() {
    if (checked != null) {
      arrival.deliver(parcel, 0);
      checked.requireExpectedType(envelope);
      mismatch = misfit();
    }
    if (mismatch != null) {
      // It may have been made on the emissary.
      mismatch.fillInStackTrace();
      throw mismatch;
    }
    long elements = elements();
    if (checked == null) {
      arrival.deliver(parcel, elements);
    }
    return elements;
  }

  void release() {
    parcel.release();
    arrival.release();
    shortage.reset();
    if (checked != null) {
      content.release();
    }
    expectedType = null;
    expectedData = null;
    mismatch = null;
    trace = null;
    capacity = Long.MAX_VALUE;
    borrowed = false;
  }
}
