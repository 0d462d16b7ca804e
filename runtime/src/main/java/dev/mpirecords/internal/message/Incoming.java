package dev.mpirecords.internal.message;

import dev.mpirecords.Message;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.quirk.GuardedReceive;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.ffi.quirk.Transport;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.internal.request.Shortage;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of one message. It says what it expects, matches a message into {@link
 * #envelope}, and only then makes room. A message that does not fit is received into staging memory
 * and thrown away, because of {@link Quirk#TRUNCATION_OVERRUNS}.
 */
final class Incoming extends Transfer {
  static final ThreadCache<Incoming> CACHE = new ThreadCache<>(Incoming::new);

  private static final String LARGER_BUFFER =
      "Receive into a larger buffer, or probe for the size first.";

  private static final String SEVERAL =
      "If the sender sent a list, an array or a buffer, receive one of those.";

  final Arrival arrival = new Arrival();
  final Envelope envelope = arrival.envelope;

  private final Shortage shortage = new Shortage();

  private @Nullable MpiData expectedData;
  private @Nullable MpiMismatchException mismatch;
  private boolean matched;

  /** How many elements an existing object can take. */
  private long capacity = Long.MAX_VALUE;

  /** A loop that keeps getting the same status gets the same object. */
  private @Nullable ReceivedStatus lastStatus;

  void expect(Codec<?> type, int source) {
    if (source == Envelope.PROC_NULL
        && type.framing().kind() != Framing.Kind.SEQUENCE
        && !type.isNullable()) {
      throw new MpiUsageException(
          "A receive from PROC_NULL has no "
              + type
              + " to return. Use type.nullable() on both sides to get null, or receive a buffer, or a list or array of fixed-size values.");
    }
    begin(type);
    content.expect(type.framing(), wire);
  }

  <T> void expectInto(Codec<T> type, T target, int source) {
    capacity = type.framing().capacityOf(Objects.requireNonNull(target, "target"));
    expect(type, source);
  }

  void expect(MpiData data) {
    expectedData = data;
    begin(data, BufferArgument.Access.WRITE);
  }

  @Override
  Call call(CommunicatorState communicator, int source, int tag) {
    Call call = Call.receive(communicator, type(), source, tag);
    return matched ? call.endingByItself() : call;
  }

  private void received() {
    end("receive", envelope.source(), bytes());
  }

  /** Whether MPI would be given staging memory, and not the user's. */
  boolean isStaged() {
    return checked != null || argument.isStaged();
  }

  /** Receives the matched message, blocking inside MPI. */
  void receiveMatched(long communicator) {
    matched = true;
    while (!tryMakeRoom(false)) {
      Shortage.pause();
    }
    if (envelope.source() != Envelope.PROC_NULL) {
      arrival.receive(communicator);
    }
  }

  /**
   * Receives one small value with no probe, which takes a third off its time on Open MPI. Returns
   * false, having done nothing, if the message must be probed.
   */
  boolean tryReceiveShort(int source, int tag, long communicator) {
    if (checked != null
        || !isSingle()
        || content.elementBytes() > GuardedReceive.SHORT_BYTES
        || !GuardedReceive.isFenced()
        || (source == Envelope.ANY_SOURCE && !Transport.canPostAnySource())) {
      return false;
    }
    try {
      argument.accept(Staging.acquire(GuardedReceive.SHORT_BYTES + GuardedReceive.SPARE_BYTES), 1);
    } catch (OutOfMemoryError _) {
      // A probed receive waits for memory.
      return false;
    }
    try {
      arrival.receiveShort(argument.address(), source, tag, communicator);
    } catch (MpiCallException e) {
      if (!e.errorClass().equals("MPI_ERR_TRUNCATE")) {
        throw e;
      }
      throw new MpiMismatchException(
          "rank %d received more than %d bytes from %s, but one %s is %d bytes. The message was dropped. %s"
              .formatted(
                  Lifecycle.worldRank(),
                  GuardedReceive.SHORT_BYTES,
                  Addressing.describe(envelope.source(), envelope.tag()),
                  valueType,
                  content.elementBytes(),
                  SEVERAL));
    }
    mismatch = misfit();
    return true;
  }

  /** Starts receiving the held message, and returns false if there is no room for it yet. */
  boolean tryStartReceiving() {
    return shortage.isDue() && tryMakeRoom(envelope.source() != Envelope.PROC_NULL);
  }

  private boolean tryMakeRoom(boolean thenStart) {
    try {
      makeRoom();
      // Staged objects have no gaps, so they can arrive packed. That skips MPICH's struct engine.
      arrival.aimAt(argument, valueType != null);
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
      argument.reserveBytes(envelope.bytes());
    } else if (valueType != null) {
      argument.reserve(isSingle() ? 1 : elements());
    }
  }

  /** Posts a buffer receive with no probe, and returns the request. */
  long post(int source, int tag, long communicator) {
    if (!isStaged()) {
      return MessageCalls.startReceive(argument, source, tag, communicator);
    }
    if (checked != null) {
      checked.reserve();
    }
    return arrival.postGuarded(argument.bytes(), source, tag, communicator);
  }

  /** Judges a message that MPI received with no probe. */
  void checkArrived() {
    if (isStaged() && envelope.bytes() > argument.bytes()) {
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
    return valueType != null && valueType.framing().kind() == Framing.Kind.SINGLE;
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
          valueType != null
              ? valueType.framing().element().toString()
              : "element of the " + expectedData;
      boolean several = isSingle() && each > 0 && bytes % each == 0;
      return mismatch(
          "one " + element + " is " + each + " bytes",
          several
              ? SEVERAL
              : "The sender used another type, another version of it or another wire mode; Communicator.verify compares them.");
    }
    if (bytes / each > capacity) {
      return mismatch(
          "the " + valueType + " holds only " + capacity * each + " bytes",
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

  @SuppressWarnings("NullAway") // T may be null if its type is nullable.
  <T> T value(Codec<T> type) {
    while (true) {
      try {
        acceptValue();
        boolean absent = envelope.source() == Envelope.PROC_NULL && type.isNullable();
        T value = absent ? null : content.unpack(type.framing());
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
    if (status == null || !status.describes(envelope, elements, bytes(), wire)) {
      status = new ReceivedStatus(envelope.source(), envelope.tag(), elements, bytes(), wire);
      lastStatus = status;
    }
    return status;
  }

  /** Brings the message to the argument and counts its elements, unless it does not fit. */
  private long deliver() {
    if (checked != null) {
      arrival.deliver(argument, 0, wire);
      checked.requireExpectedType(envelope);
      mismatch = misfit();
    } else if (envelope.bytes() >= Checks.HEADER_BYTES) {
      UnexpectedHeader.refuse(arrival, argument, wire);
    }
    if (mismatch != null) {
      // It may have been made on the emissary.
      mismatch.fillInStackTrace();
      throw mismatch;
    }
    long elements = elements();
    if (checked == null) {
      arrival.deliver(argument, elements, wire);
    }
    return elements;
  }

  @Override
  void release() {
    arrival.release();
    shortage.reset();
    expectedData = null;
    mismatch = null;
    matched = false;
    capacity = Long.MAX_VALUE;
    super.release();
  }
}
