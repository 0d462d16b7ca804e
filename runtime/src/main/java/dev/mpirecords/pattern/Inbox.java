package dev.mpirecords.pattern;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Waits for messages by polling. An interrupt would cancel a receive, and strand its sender. */
final class Inbox {
  private static final int QUICK_POLLS = 200;
  private static final long VIRTUAL_NAP_NANOS = 100_000;

  private final Communicator ranks;
  private int emptyPolls;

  Inbox(Communicator ranks) {
    this.ranks = ranks;
  }

  Optional<MatchedMessage> poll() {
    Optional<MatchedMessage> message =
        ranks.tryMatchProbe(Communicator.ANY_SOURCE, Communicator.ANY_TAG);
    emptyPolls = message.isPresent() ? 0 : Math.min(emptyPolls + 1, QUICK_POLLS);
    return message;
  }

  /** After many empty polls, lets another rank or a virtual thread's carrier do something else. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  void pause() {
    if (emptyPolls == QUICK_POLLS && Thread.currentThread().isVirtual()) {
      nap();
    } else if (emptyPolls == QUICK_POLLS) {
      Thread.yield();
    }
  }

  /** Parking returns at once while the interrupt status is set, and once more after that. */
  private static void nap() {
    boolean interrupted = false;
    long end = System.nanoTime() + VIRTUAL_NAP_NANOS;
    for (long left = VIRTUAL_NAP_NANOS; left > 0; left = end - System.nanoTime()) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(left);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  MatchedMessage take() {
    while (true) {
      Optional<MatchedMessage> message = poll();
      if (message.isPresent()) {
        return message.get();
      }
      pause();
    }
  }
}
