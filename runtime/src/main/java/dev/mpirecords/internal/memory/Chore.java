package dev.mpirecords.internal.memory;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Tidying that runs once, a while after it is asked for, however often that is. */
public final class Chore {
  private final long delayNanos;
  private final Runnable work;
  private boolean scheduled;
  private long scheduledAt;

  public Chore(int delaySeconds, Runnable work) {
    delayNanos = TimeUnit.SECONDS.toNanos(delaySeconds);
    this.work = work;
  }

  /** Never fails. With no room to schedule the work, the next call tries again. */
  public synchronized void schedule() {
    // The JDK drops a task that falls due while the heap is full.
    if (scheduled && System.nanoTime() - scheduledAt < 2 * delayNanos) {
      return;
    }
    try {
      CompletableFuture.delayedExecutor(delayNanos, TimeUnit.NANOSECONDS).execute(this::run);
      scheduled = true;
      scheduledAt = System.nanoTime();
    } catch (OutOfMemoryError _) {
      scheduled = false;
    }
  }

  private void run() {
    synchronized (this) {
      scheduled = false;
    }
    work.run();
  }
}
