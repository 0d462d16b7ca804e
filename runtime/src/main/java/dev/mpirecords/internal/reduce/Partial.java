package dev.mpirecords.internal.reduce;

import dev.mpirecords.Request;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.message.Prober;
import dev.mpirecords.internal.message.Receiver;
import dev.mpirecords.internal.message.Sender;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.type.MpiType;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one rank has combined so far in a {@link TreeReduction}. Once something has failed, it is
 * the number of the rank where that happened, which then travels in the value's place.
 */
final class Partial<T> {
  private static final int VALUE_TAG = 0;
  private static final int FAILURE_TAG = 1;
  private static final int NOBODY = -1;

  private final CommunicatorState communicator;
  private final Codec<T> type;
  private final BinaryOperator<T> function;
  private final Sender sender;
  private final Receiver receiver;

  @SuppressWarnings("NullAway.Init") // Set by startWith.
  private T value;

  /** Whether the value is still the caller's own object, which the function must not change. */
  private boolean callers;

  private int culprit = NOBODY;
  private @Nullable Throwable ownFailure;

  Partial(CommunicatorState communicator, Codec<T> type, BinaryOperator<T> function) {
    this.communicator = communicator;
    this.type = type;
    this.function = function;
    sender = new Sender(communicator);
    receiver = new Receiver(communicator);
  }

  Partial<T> sibling() {
    return new Partial<>(communicator, type, function);
  }

  void startWith(T contribution) {
    value = contribution;
    callers = true;
  }

  Request<?> sendTo(int rank) {
    if (culprit == NOBODY) {
      try {
        return sender.start(type, value, rank, VALUE_TAG, false);
      } catch (RuntimeException | Error e) {
        fail(e);
      }
    }
    return sender.start(Codec.of(MpiType.INT), culprit, rank, FAILURE_TAG, false);
  }

  void replaceFrom(int rank) {
    T received = receiveFrom(rank);
    if (received != null) {
      value = received;
      callers = false;
    }
  }

  /** Combines with what comes from higher ranks. */
  void append(int rank) {
    combine(receiveFrom(rank), false);
  }

  /** Combines with what comes from lower ranks. */
  void prepend(int rank) {
    combine(receiveFrom(rank), true);
  }

  /** Takes one message whatever has failed. Returns null if it gives no value. */
  private @Nullable T receiveFrom(int rank) {
    if (new Prober(receiver).probe(rank, Envelope.ANY_TAG).tag() == FAILURE_TAG) {
      culprit = receiver.receive(Codec.of(MpiType.INT), rank, FAILURE_TAG);
      return null;
    }
    try {
      return receiver.receive(type, rank, VALUE_TAG);
    } catch (OutOfMemoryError noRoom) {
      // The message may not have been taken, and then its sender waits for good.
      throw noRoom;
    } catch (RuntimeException | Error e) {
      fail(e);
      return null;
    }
  }

  private void combine(@Nullable T other, boolean otherFirst) {
    if (other == null || culprit != NOBODY) {
      return;
    }
    Gate.bar();
    try {
      T own = ownCopy();
      value =
          OpFailure.requireResult(
              otherFirst ? function.apply(other, own) : function.apply(own, other));
    } catch (Throwable thrown) {
      fail(thrown);
    } finally {
      Gate.unbar();
    }
  }

  private T ownCopy() {
    if (callers) {
      BufferArgument argument = new BufferArgument();
      try {
        type.framing().store(value, false, argument);
        value = argument.unpack(type.framing());
        callers = false;
      } finally {
        argument.release();
      }
    }
    return value;
  }

  private void fail(Throwable thrown) {
    culprit = communicator.rank();
    if (ownFailure == null) {
      ownFailure = thrown;
    }
  }

  /** Has {@link #finish} throw what this rank met while working for another rank. */
  void adoptFailureOf(Partial<T> other) {
    if (ownFailure == null) {
      ownFailure = other.ownFailure;
    }
  }

  /** Throws this rank's own failure, or one that spoiled a result that it is owed. */
  @Nullable T finish(String verb, boolean owed) {
    if (ownFailure != null) {
      throw OpFailure.rethrow(verb, ownFailure);
    }
    if (owed && culprit != NOBODY) {
      throw OpFailure.elsewhere(verb, communicator.rank(), "rank " + culprit);
    }
    return owed ? ownCopy() : null;
  }
}
