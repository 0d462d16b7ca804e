package dev.mpirecords.internal.request;

import dev.mpirecords.internal.session.Need;
import dev.mpirecords.internal.session.Session;
import dev.mpirecords.internal.session.Shutdown;
import dev.mpirecords.internal.trace.CallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The operations that have begun and have not been collected. */
public final class Outstanding {
  /** How long a forgotten send may still take at the end, since its receiver may be behind. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

  private static final Set<Operation<?>> OPERATIONS = ConcurrentHashMap.newKeySet();

  private static final AtomicLong BULK_BYTES = new AtomicLong();

  static {
    Shutdown.addHook(Shutdown.Stage.REQUESTS, Outstanding::drain);
  }

  private Outstanding() {}

  static void add(Operation<?> operation) {
    OPERATIONS.add(operation);
  }

  static void remove(Operation<?> operation) {
    OPERATIONS.remove(operation);
  }

  static void addBulk(long bytes) {
    BULK_BYTES.addAndGet(bytes);
  }

  /** The size of all large operations that MPI has not finished, and moves only when polled. */
  public static long bulkBytes() {
    return BULK_BYTES.get();
  }

  public static List<Operation<?>> unfinished() {
    return OPERATIONS.stream().filter(operation -> !operation.isDone()).toList();
  }

  /** The unfinished ones that have a future, which a thread may wait for unseen. */
  public static List<Operation<?>> withFutures() {
    return unfinished().stream().filter(Operation::hasFuture).toList();
  }

  public static int count() {
    return OPERATIONS.size();
  }

  /** Waits until every send has ended. */
  public static void awaitSends() {
    unfinished().stream()
        .filter(operation -> operation.call().need().kind() == Need.Kind.SEND)
        .forEach(Waiting::uninterruptibly);
  }

  /** Completes or cancels everything that it can, before MPI ends. */
  private static void drain(Shutdown.Leftovers leftovers) {
    List<Operation<?>> running = new ArrayList<>();
    for (Operation<?> operation : OPERATIONS) {
      // Only strict mode knows the start. It reports a request even if that happens to have ended.
      CallSite start = operation.start();
      boolean ended = operation.test();
      boolean cancelled = !ended && operation.cancel();
      if (start != null && !operation.mayBeForgotten() && !operation.hasFuture()) {
        leftovers.dropped().add(operation + ", started" + start.at());
      } else if (cancelled) {
        leftovers.dropped().add(operation.toString());
      }
      if (!ended && !cancelled) {
        running.add(operation);
      }
    }
    if (Session.settings().strict()) {
      // A send is synchronous here, so its receiver may be far behind. The detector tells if never.
      running.forEach(Waiting::uninterruptibly);
    }
    long start = System.nanoTime();
    while (!running.isEmpty() && System.nanoTime() - start < GRACE_NANOS) {
      running.removeIf(Operation::test);
      Waiting.giveWay();
    }
    for (Operation<?> operation : running) {
      leftovers.stuck().add(operation.toString());
    }
  }
}
