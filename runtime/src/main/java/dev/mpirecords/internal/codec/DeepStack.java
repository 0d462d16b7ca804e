package dev.mpirecords.internal.codec;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Repeats work that did not fit the caller's stack on a thread with a large one. A level of nesting
 * can take over a kilobyte of stack, so the depth limit would otherwise depend on the type, on the
 * thread and on what the JIT has compiled.
 */
final class DeepStack {
  private static final long STACK_BYTES = 64 << 20;

  /** A thread that is stuck this long probably waits for a lock that the caller holds. */
  private static final int STUCK_SECONDS = 5;

  private DeepStack() {}

  /** The work must share no workspace with the caller, which may give up waiting for it. */
  static <R> R retry(Callable<R> work, StackOverflowError overflow, Object type) {
    FutureTask<R> task = new FutureTask<>(work);
    Thread thread =
        Thread.ofPlatform().name("mpi-records-deep").daemon().stackSize(STACK_BYTES).start(task);
    boolean interrupted = false;
    try {
      for (int stuck = 0; stuck < STUCK_SECONDS; ) {
        try {
          return task.get(1, TimeUnit.SECONDS);
        } catch (TimeoutException _) {
          stuck = thread.getState() == Thread.State.RUNNABLE ? 0 : stuck + 1;
        } catch (InterruptedException _) {
          // A message may have been received already, and must not be lost.
          interrupted = true;
        }
      }
      throw FieldError.report(overflow, type);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof OutOfMemoryError error) {
        throw error;
      }
      throw FieldError.report(Objects.requireNonNull(e.getCause()), type);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
