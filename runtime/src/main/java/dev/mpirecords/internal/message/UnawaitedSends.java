package dev.mpirecords.internal.message;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.memory.Chore;
import dev.mpirecords.internal.session.Gate;
import org.jspecify.annotations.Nullable;

/**
 * Gives back the memory of sends that have ended, whether or not anybody awaits them. Each new send
 * tests the oldest until two are still pending, so a stream of them stays flat. A timer deals with
 * the end of a burst.
 */
final class UnawaitedSends {
  private static final int PENDING_PER_SEND = 2;

  // A smaller backlog does not start the timer.
  private static final int FEW_SENDS = 16;
  private static final long FEW_BYTES = 1 << 20;

  private static final Chore TIMER = new Chore(1, UnawaitedSends::testAll);

  // A queue of the sends themselves, since nothing may fail once a send has started.
  private static @Nullable SendOperation oldest;
  private static @Nullable SendOperation newest;
  private static int count;
  private static long bytes;

  private UnawaitedSends() {}

  /** Call it inside the gate, before a new send takes its memory. */
  static void testSome() {
    testOldest(PENDING_PER_SEND);
  }

  static synchronized void adopt(SendOperation send) {
    add(send);
    setTimer();
  }

  private static void testOldest(int mostPending) {
    int pending = 0;
    for (int left = backlog(); left > 0 && pending < mostPending; left--) {
      SendOperation send = removeOldest();
      if (send == null) {
        return;
      }
      boolean ended = false;
      try {
        ended = send.test();
      } finally {
        if (!ended) {
          add(send);
          pending++;
        }
      }
    }
  }

  private static synchronized int backlog() {
    return count;
  }

  private static synchronized void add(SendOperation send) {
    if (newest == null) {
      oldest = send;
    } else {
      newest.nextUnawaited = send;
    }
    newest = send;
    count++;
    bytes += send.bytes;
  }

  private static synchronized @Nullable SendOperation removeOldest() {
    SendOperation send = oldest;
    if (send != null) {
      oldest = send.nextUnawaited;
      send.nextUnawaited = null;
      if (oldest == null) {
        newest = null;
      }
      count--;
      bytes -= send.bytes;
    }
    return send;
  }

  private static synchronized void setTimer() {
    if ((count > FEW_SENDS || bytes > FEW_BYTES) && Gate.allowsAnyThread()) {
      TIMER.schedule();
    }
  }

  private static void testAll() {
    try {
      testOldest(Integer.MAX_VALUE);
    } catch (MpiUsageException finished) {
      return;
    } catch (OutOfMemoryError _) {
      // The next pass tries again.
    }
    setTimer();
  }
}
