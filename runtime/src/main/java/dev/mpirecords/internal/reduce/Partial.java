package dev.mpirecords.internal.reduce;

import dev.mpirecords.Request;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.internal.message.Prober;
import dev.mpirecords.internal.message.Receiver;
import dev.mpirecords.internal.message.Sender;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.codec.Codec;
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

  private final Channel channel;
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

  Partial(Channel channel, Codec<T> type, BinaryOperator<T> function) {
    this.channel = channel;
    this.type = type;
    this.function = function;
    sender = new Sender(channel);
    receiver = new Receiver(channel);
  }

  Partial<T> sibling() {
    return new Partial<>(channel, type, function);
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
      Parcel parcel = new Parcel();
      try {
        type.framing().store(value, false, parcel);
        value = parcel.unpack(type.framing());
        callers = false;
      } finally {
        parcel.release();
      }
    }
    return value;
  }

  private void fail(Throwable thrown) {
    culprit = channel.rank();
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
      throw OpFailure.elsewhere(verb, channel.rank(), "rank " + culprit);
    }
    return owed ? ownCopy() : null;
  }
}
