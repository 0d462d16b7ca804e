package dev.mpirecords.internal.request;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.session.Session;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A matched message's wait for memory. MPI cannot take a match back, so failing the receive would
 * lose the message and hang its sender. It is tried again instead, and in the end the job ends.
 */
public final class Shortage {
  private static final int PATIENCE_SECONDS = 10;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** For when there is not even room to say more. */
  private static final byte[] LAST_WORDS =
      "A rank is out of memory for a message that it has matched, so the job ends. Give it more.\n"
          .getBytes(StandardCharsets.US_ASCII);

  private boolean begun;
  private boolean awaited;
  private long firstFailure;
  private long lastFailure;

  /** Gives the other threads time to free some memory. */
  public static void pause() {
    LockSupport.parkNanos(PAUSE_NANOS);
  }

  /** Whether it is time to try again. A message that is awaited goes first, since it frees room. */
  public boolean isDue() {
    if (begun && !awaited && !Emissary.isCurrentThread()) {
      awaited = true;
      return true;
    }
    return !begun || System.nanoTime() - lastFailure >= PAUSE_NANOS;
  }

  /** Notes a failed try, and ends the job if they have failed for too long. */
  public void endure(OutOfMemoryError failure, Envelope message) {
    lastFailure = System.nanoTime();
    if (!begun) {
      begun = true;
      firstFailure = lastFailure;
    } else if (lastFailure - firstFailure > PATIENCE_SECONDS * 1_000_000_000L) {
      endJob(failure, message);
    }
  }

  public void reset() {
    begun = false;
    awaited = false;
  }

  private static void endJob(OutOfMemoryError failure, Envelope message) {
    try {
      System.err.println(
          "rank %d has had no memory for a message of %d bytes from rank %d (tag %d) for %d s, so the job ends: %s. Give it more memory, or send the data in parts."
              .formatted(
                  Lifecycle.worldRank(),
                  message.bytes(),
                  message.source(),
                  message.tag(),
                  PATIENCE_SECONDS,
                  failure));
    } catch (OutOfMemoryError _) {
      System.err.write(LAST_WORDS, 0, LAST_WORDS.length);
    } finally {
      Session.abort(1);
    }
  }
}
