package dev.mpirecords.internal.request;

import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.request.Pollable.Progress;
import dev.mpirecords.internal.session.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** How threads wait: a platform thread polls, as MPI itself would, and a virtual thread parks. */
public final class Waiting {
  private static final int POLLS_BEFORE_YIELDING = 200;

  /** About what parking and waking cost, so a virtual thread polls this long first. */
  private static final long VIRTUAL_POLL_NANOS = 50_000;

  /** With more requests than this about, the carrier has better things to do than poll. */
  private static final int FEW_REQUESTS = 16;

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

  /** Returns whether the operation is done, or false if the thread is interrupted first. */
  static boolean interruptibly(Operation<?> operation) {
    while (true) {
      try {
        return operation.poll() == Progress.FINISHED || interruptibly(List.of(operation)) >= 0;
      } catch (OutOfMemoryError _) {
        // The caller of a blocking verb has no request, and so could not take the wait up again.
        if (operation.isDone() || Thread.currentThread().isInterrupted()) {
          return operation.isDone();
        }
        Shortage.pause();
      }
    }
  }

  /** Returns the index of an operation that is done, or -1 if the thread is interrupted first. */
  private static int interruptibly(List<? extends Operation<?>> operations) {
    Thread current = Thread.currentThread();
    boolean parks = mustPark();
    long start = parks ? System.nanoTime() : 0;
    for (int polls = 0; ; polls++) {
      for (int i = 0; i < operations.size(); i++) {
        if (operations.get(i).poll() == Progress.FINISHED) {
          return i;
        }
      }
      if (current.isInterrupted()) {
        return -1;
      }
      if (parks) {
        if (Outstanding.count() > FEW_REQUESTS || System.nanoTime() - start > VIRTUAL_POLL_NANOS) {
          return park(operations);
        }
      } else if (polls > POLLS_BEFORE_YIELDING) {
        polls--;
        giveWay();
      }
    }
  }

  private static int park(List<? extends Operation<?>> operations) {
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
        if (current.isInterrupted()) {
          return -1;
        }
        LockSupport.park(operations);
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

  public static int any(List<? extends Request<?>> requests) {
    List<Operation<?>> fresh = new ArrayList<>();
    for (Request<?> request : requests) {
      Operation<?> operation = (Operation<?>) request;
      if (!operation.announced) {
        fresh.add(operation);
      }
    }
    if (fresh.isEmpty()) {
      throw new MpiUsageException(
          "awaitAny has nothing to wait for: it has given the index of each of these "
              + requests.size()
              + " requests already. Call it once per request.");
    }
    int index = interruptibly(fresh);
    if (index < 0) {
      throw new MpiInterruptedException(
          "The thread was interrupted in awaitAny. Its requests are still pending.");
    }
    Operation<?> first = fresh.get(index);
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
