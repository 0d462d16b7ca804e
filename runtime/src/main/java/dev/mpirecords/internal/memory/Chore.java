package dev.mpirecords.internal.memory;

import java.time.Duration;

/**
 * Tidying that runs once, a while after it is asked for, however often that is. Each run has a new
 * thread, since a timer's thread may die for good while the heap is full.
 */
public final class Chore {
  private final Duration delay;
  private final Runnable work;
  private boolean scheduled;

  public Chore(int delaySeconds, Runnable work) {
    delay = Duration.ofSeconds(delaySeconds);
    this.work = work;
  }

  /** Never fails. With no room to schedule the work, the next call tries again. */
  public synchronized void schedule() {
    try {
      if (!scheduled) {
        Thread thread = new Thread(null, this::run, "mpi-records-tidy", 0, false);
        thread.setDaemon(true);
        thread.start();
        scheduled = true;
      }
    } catch (OutOfMemoryError _) {
      // It is still not scheduled.
    }
  }

  private void run() {
    try {
      pause();
      work.run();
    } catch (InterruptedException | OutOfMemoryError _) {
      // The next call schedules it again.
    }
  }

  private void pause() throws InterruptedException {
    try {
      Thread.sleep(delay);
    } finally {
      synchronized (this) {
        scheduled = false;
      }
    }
  }
}
