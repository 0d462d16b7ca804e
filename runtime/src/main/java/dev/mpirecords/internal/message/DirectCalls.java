package dev.mpirecords.internal.message;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.quirk.Transport;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * What the receives and probes that are inside MPI right now, past the matcher, are waiting for.
 */
final class DirectCalls {
  static final int NO_SLOT = -1;

  private static final int SLOTS = 16;
  private static final long FREE = Long.MIN_VALUE;

  /** Without matched receives, a second call could take the message that the first has probed. */
  private final AtomicLongArray patterns =
      new AtomicLongArray(Transport.mrecvAcknowledges() ? SLOTS : 1);

  private final long[] noted = new long[patterns.length()];

  DirectCalls() {
    for (int slot = 0; slot < patterns.length(); slot++) {
      patterns.set(slot, FREE);
    }
  }

  /** Returns the slot to {@link #exit}, or {@link #NO_SLOT} if all are taken. */
  int enter(int source, int tag) {
    long pattern = Patterns.of(source, tag);
    for (int slot = 0; slot < patterns.length(); slot++) {
      if (patterns.compareAndSet(slot, FREE, pattern)) {
        return slot;
      }
    }
    return NO_SLOT;
  }

  void exit(int slot) {
    patterns.setRelease(slot, FREE);
  }

  /**
   * Notes the calls for {@link #couldTake}. No call begins while the matcher has an operation, so a
   * message that it probes afterwards stays where it is, unless one of these takes it.
   */
  void note() {
    for (int slot = 0; slot < noted.length; slot++) {
      noted[slot] = patterns.get(slot);
    }
  }

  boolean couldTake(Envelope message) {
    for (long fitting : Patterns.fitting(message.source(), message.tag())) {
      for (long pattern : noted) {
        if (pattern == fitting) {
          return true;
        }
      }
    }
    return false;
  }
}
