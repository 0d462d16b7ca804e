package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.JobEnd;
import dev.mpirecords.internal.session.Patience;
import dev.mpirecords.internal.session.Shutdown;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.session.Waiter.Wait;
import dev.mpirecords.internal.trace.CallSite;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a rank that has refused its input to a collective from hanging the job in silence.
 *
 * <p>If the exception is caught, all ranks may have refused alike, this one may try again, or the
 * others may be waiting for good; only extra messages in every call could tell which. So the
 * refusal is remembered until a barrier shows that nobody is waiting, and long waits are reported
 * meanwhile. It may end the job only until a later collective completes or the communicator is
 * closed. Even then the ranks may be one call out of step, so it is still printed.
 */
public final class Refusals {
  private static final class Refusal {
    final CommunicatorState communicator;
    final String verb;
    final Throwable cause;
    final long number;
    volatile boolean overtaken;
    boolean printed;

    Refusal(CommunicatorState communicator, String verb, Throwable cause, long number) {
      this.communicator = communicator;
      this.verb = verb;
      this.cause = cause;
      this.number = number;
    }

    boolean mayEndJob() {
      return !overtaken && !communicator.isClosed();
    }
  }

  /**
   * The latest of each communicator. They outlive its state, so they are no part of that. The array
   * is replaced, not changed, so readers need no lock.
   */
  private static volatile Refusal[] open = {};

  private static volatile long count;
  private static int worldSize;
  private static @Nullable Patience<Object> watchdog;

  static {
    Shutdown.addHook(Shutdown.Stage.ENDED, _ -> stopWatching());
  }

  // These are made now, since the cause of a refusal may be an overflowing stack.
  private static final Supplier<List<Object>> WAITS = Refusals::waits;
  private static final Consumer<List<Object>> WAITED_LONG = Refusals::waitedLong;

  private Refusals() {}

  public static boolean any() {
    return open.length > 0;
  }

  /** How many there have been, which tells a collective's earlier refusals from later ones. */
  static long count() {
    return count;
  }

  /** Call it inside the gate. It uses no lambda, since the cause may be an overflowing stack. */
  static synchronized void note(CommunicatorState communicator, String verb, Throwable cause) {
    if (communicator.size() == 1) {
      return;
    }
    communicator.markRefused();
    worldSize = CommunicatorCalls.size(Predefined.COMM_WORLD.handle());
    if (watchdog == null) {
      watchdog =
          new Patience<>(Duration.ofSeconds(Patience.USUAL_SECONDS), WAITS, WAITED_LONG).start();
    }
    Refusal[] others = open;
    Refusal[] next = new Refusal[others.length + 1];
    int kept = 0;
    for (Refusal other : others) {
      if (!other.communicator.equals(communicator) && !other.communicator.isClosed()) {
        next[kept++] = other;
      }
    }
    next[kept++] = new Refusal(communicator, verb, cause, count);
    open = Arrays.copyOf(next, kept);
    count = next[kept - 1].number + 1;
  }

  /**
   * Notes that a collective has completed.
   *
   * @param earlier the {@link #count} when it began
   * @param rooted whether it had a root, and so may have waited for nobody
   * @param barrier whether all its ranks are known to have reached this same call
   */
  static void completed(
      CommunicatorState communicator, long earlier, boolean rooted, boolean barrier) {
    for (Refusal refusal : open) {
      if (refusal.number >= earlier || communicator.size() == 1) {
        continue;
      }
      boolean wholeJob = communicator.size() == worldSize;
      if (barrier
          ? wholeJob || refusal.communicator.equals(communicator)
          : wholeJob && !rooted && refusal.communicator.isClosed()) {
        forget(refusal);
      } else if (!refusal.overtaken) {
        refusal.overtaken = true;
      }
    }
  }

  /** Forgets a communicator's refusal, of which all its ranks have heard. */
  static void forget(CommunicatorState communicator) {
    for (Refusal refusal : open) {
      if (refusal.communicator.equals(communicator)) {
        forget(refusal);
      }
    }
  }

  private static synchronized void forget(Refusal refusal) {
    open = Arrays.stream(open).filter(other -> !other.equals(refusal)).toArray(Refusal[]::new);
    if (!any()) {
      stopWatching();
    }
  }

  private static synchronized void stopWatching() {
    if (watchdog != null) {
      watchdog.stop();
      watchdog = null;
    }
  }

  /** Threads' waits, and requests that nobody may be waiting for yet. */
  private static List<Object> waits() {
    List<Object> waits = new ArrayList<>(Outstanding.unfinished());
    Waiter.sample().stream().filter(wait -> !wait.isForAnother()).forEach(waits::add);
    return waits;
  }

  private static void waitedLong(List<Object> due) {
    due.forEach(Refusals::answer);
  }

  private static synchronized void answer(Object waiting) {
    String duration = Patience.USUAL_SECONDS + " s";
    String verb = "a request";
    boolean collective = false;
    if (waiting instanceof Wait wait) {
      verb =
          CallSite.of(wait.thread())
              .entryOr(wait.blocker().calls().stream().map(Call::verb).findFirst().orElse(verb));
      collective = wait.blocker().isCollective();
    }
    for (Refusal refusal : open) {
      String story =
          "rank %d refused its input to %s, went on, and has now waited %s in %s. "
              .formatted(Lifecycle.worldRank(), refusal.verb, duration, verb);
      String remedy = "If all ranks refuse alike, call barrier() after catching. The refusal: ";
      if (collective && refusal.mayEndJob()) {
        JobEnd.abort(
            story + "The other ranks are probably still in that call, so the job ends. " + remedy,
            refusal.cause);
      } else if (!refusal.printed) {
        refusal.printed = true;
        JobEnd.print(
            story + "If the job hangs, other ranks are waiting for the refused call. " + remedy,
            refusal.cause);
      }
    }
  }
}
