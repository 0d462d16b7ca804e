package dev.mpirecords.internal.request;

import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.request.Pollable.Progress;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Waiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** How threads wait: a platform thread polls, as MPI itself would, and a virtual thread parks. */
public final class Waiting {
  private static final int POLLS_BEFORE_YIELDING = 200;

  /** About what parking and waking cost, so a virtual thread polls this long first. */
  private static final long VIRTUAL_POLL_NANOS = 50_000;

  /** With more requests than this about, the carrier has better things to do than poll. */
  private static final int FEW_REQUESTS = 16;

  private static final long FOREVER = Long.MAX_VALUE;

  private Waiting() {}

  /** Whether the current thread must not block inside MPI. */
  public static boolean mustPark() {
    return Thread.currentThread().isVirtual() && Gate.allowsAnyThread();
  }

  /** Lets another thread have the core between polls: a launcher often binds a rank to one. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public static void giveWay() {
    Thread.yield();
  }

  /**
   * Sleeps between polls, and keeps the interrupt status. With that set, parking would return at
   * once, and a virtual thread would keep its carrier from the one that it waits for.
   */
  public static void nap(long nanos) {
    boolean interrupted = false;
    long end = System.nanoTime() + nanos;
    // An interrupt also leaves a permit, which ends one park early.
    for (long left = nanos; left > 0; left = end - System.nanoTime()) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(left);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns whether the operation is done, or false if the thread is interrupted first. */
  static boolean interruptibly(Operation<?> operation) {
    while (true) {
      try {
        return operation.poll() == Progress.FINISHED
            || interruptibly(List.of(operation), FOREVER) >= 0;
      } catch (OutOfMemoryError _) {
        // The caller of a blocking verb has no request, and so could not take the wait up again.
        if (operation.isDone() || Thread.currentThread().isInterrupted()) {
          return operation.isDone();
        }
        Shortage.pause();
      }
    }
  }

  /**
   * Returns the index of an operation that is done, or -1 if the thread is interrupted first or the
   * time is up.
   */
  private static int interruptibly(List<? extends Operation<?>> operations, long nanos) {
    try (var _ = Waiter.on(new Awaited(operations, nanos != FOREVER))) {
      return poll(operations, nanos);
    }
  }

  private static int poll(List<? extends Operation<?>> operations, long nanos) {
    Thread current = Thread.currentThread();
    boolean parks = mustPark();
    long start = parks || nanos != FOREVER ? System.nanoTime() : 0;
    for (int polls = 0; ; polls++) {
      for (int i = 0; i < operations.size(); i++) {
        if (operations.get(i).poll() == Progress.FINISHED) {
          return i;
        }
      }
      if (current.isInterrupted() || (nanos != FOREVER && System.nanoTime() - start >= nanos)) {
        return -1;
      }
      if (parks) {
        if (Outstanding.count() > FEW_REQUESTS || System.nanoTime() - start > VIRTUAL_POLL_NANOS) {
          return park(operations, start, nanos);
        }
      } else if (polls > POLLS_BEFORE_YIELDING) {
        polls--;
        giveWay();
      }
    }
  }

  private static int park(List<? extends Operation<?>> operations, long start, long nanos) {
    Thread current = Thread.currentThread();
    Runnable wake = () -> LockSupport.unpark(current);
    try {
      operations.forEach(operation -> operation.whenDone(wake));
      while (true) {
        for (int i = 0; i < operations.size(); i++) {
          if (operations.get(i).isDone()) {
            return i;
          }
        }
        long left = nanos - (System.nanoTime() - start);
        if (current.isInterrupted() || left <= 0) {
          return -1;
        }
        if (nanos == FOREVER) {
          LockSupport.park(operations);
        } else {
          LockSupport.parkNanos(operations, left);
        }
      }
    } finally {
      operations.forEach(operation -> operation.forget(wake));
    }
  }

  /** Waits for an operation that cannot be given up, and keeps the interrupt status. */
  static void uninterruptibly(Operation<?> operation) {
    boolean interrupted = false;
    try {
      while (!interruptibly(operation)) {
        interrupted |= Thread.interrupted();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns whether the operation is done in time. */
  static boolean atMost(Operation<?> operation, Duration timeout) {
    if (interruptibly(List.of(operation), Math.max(TimeUnit.NANOSECONDS.convert(timeout), 0))
        >= 0) {
      return true;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new MpiInterruptedException(
          "The thread was interrupted in await. Its " + operation + " is still pending.");
    }
    return false;
  }

  static List<Operation<?>> unannounced(List<? extends Request<?>> requests) {
    List<Operation<?>> fresh = new ArrayList<>();
    for (Request<?> request : requests) {
      Operation<?> operation = (Operation<?>) request;
      if (!operation.announced) {
        fresh.add(operation);
      }
    }
    return fresh;
  }

  static Operation<?> firstDone(List<Operation<?>> operations, String verb) {
    int index = interruptibly(operations, FOREVER);
    if (index < 0) {
      throw new MpiInterruptedException(
          "The thread was interrupted in " + verb + ". Its requests are still pending.");
    }
    return operations.get(index);
  }

  public static int any(List<? extends Request<?>> requests) {
    List<Operation<?>> fresh = unannounced(requests);
    if (fresh.isEmpty()) {
      throw new MpiUsageException(
          "awaitAny has nothing to wait for: it has given the index of each of these "
              + requests.size()
              + " requests already. Call it once per request.");
    }
    Operation<?> first = firstDone(fresh, "awaitAny");
    first.announced = true;
    first.collect();
    return requests.indexOf(first);
  }

  public static <T extends @Nullable Object> List<T> all(
      List<? extends Request<? extends T>> requests) {
    List<T> results = new ArrayList<>(requests.size());
    RuntimeException first = null;
    for (Request<? extends T> request : requests) {
      try {
        results.add(request.await());
      } catch (RuntimeException e) {
        if (first == null) {
          first = e;
        } else if (!first.equals(e)) {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
    return results;
  }
}
