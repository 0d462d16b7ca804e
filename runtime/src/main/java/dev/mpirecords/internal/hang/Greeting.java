package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Patience;
import dev.mpirecords.internal.session.Session;
import java.util.concurrent.TimeUnit;

/**
 * Makes sure that every rank is in strict mode, before the first collective could wait for one that
 * is not. Each greets the next, so if any lacks the setting, some rank is not greeted.
 */
final class Greeting {
  private static final int TAG = 32_767;
  private static final long NAP_NANOS = 200_000;

  /** Ranks leave {@code MPI_Init} at about the same time. */
  private static final int PATIENCE_SECONDS = 3 * Patience.USUAL_SECONDS;

  private Greeting() {}

  static void exchange(CommunicatorState world) {
    int previous = Math.floorMod(world.rank() - 1, world.size());
    int next = (world.rank() + 1) % world.size();
    Elements nothing = new Elements().set(0, 0, Predefined.BYTE.handle());
    long sent = MessageCalls.startSend(nothing, next, TAG, world.handle(), false);
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    boolean complained = false;
    Envelope seen = new Envelope();
    while (!MessageCalls.tryProbe(previous, TAG, world.handle(), seen) || seen.bytes() > 0) {
      Waiting.nap(NAP_NANOS);
      if (!complained && System.nanoTime() - deadline > 0) {
        complain(world.rank(), previous);
        complained = true;
      }
    }
    MessageCalls.receive(nothing, previous, TAG, world.handle());
    RequestCalls.spinOn(sent);
  }

  private static void complain(int rank, int silent) {
    System.err.print(
        "rank %d has mpirecords.checked=strict, but rank %d has not joined in after %d s. Every rank must be Java and have that setting.\n"
            .formatted(rank, silent, PATIENCE_SECONDS));
    // Where native code started MPI, the ranks may come to Java at any time.
    if (!Lifecycle.isAttached()) {
      Session.abort(1);
    }
  }
}
