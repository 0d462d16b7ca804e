package dev.mpirecords.internal.request;

import dev.mpirecords.internal.request.Pollable.Progress;
import dev.mpirecords.internal.session.Shutdown;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The platform thread that calls MPI for those who cannot. It starts on first need, and sleeps
 * while it has nothing to watch. MPI can only be polled, so while something is pending it naps for
 * a fraction of the time since anything last moved.
 */
public final class Emissary {
  private static final long AWAKE_NANOS = 500_000;
  private static final long LONGEST_NAP_NANOS = 20_000_000;
  private static final long SERVING_NAP_NANOS = 1_000_000;
  private static final int NAP_FRACTION = 16;

  /** A poll may move just a few fragments of a message, so more bytes than this shorten the nap. */
  static final long BYTES_PER_LONGEST_NAP = 256 << 10;

  /** Guards the arrivals, and whether a piece of work is listed. */
  private static final Object LISTS = new Object();

  /** The newest first. */
  private static volatile @Nullable Pollable arrivals;

  // The oldest first. Only the running emissary uses these.
  private static @Nullable Pollable firstWatched;
  private static @Nullable Pollable lastWatched;
  private static boolean serving;

  private static volatile @Nullable Thread thread;
  private static volatile boolean stopping;

  private Emissary() {}

  /** Polls this until it is finished. The thread level must allow any thread. */
  public static void watch(Pollable work) {
    synchronized (LISTS) {
      work.wanted = true;
      if (!work.listed) {
        work.listed = true;
        work.nextWatched = arrivals;
        arrivals = work;
      }
    }
    LockSupport.unpark(running());
  }

  /** Starts the thread if need be. After that, {@link #watch} cannot fail. */
  public static Thread running() {
    Thread running = thread;
    return running != null ? running : start();
  }

  public static boolean isCurrentThread() {
    return Thread.currentThread().equals(thread);
  }

  private static synchronized Thread start() {
    Thread running = thread;
    if (running == null) {
      Shutdown.addHook(Shutdown.Stage.THREADS, _ -> stop());
      running =
          Thread.ofPlatform()
              .name("mpi-emissary")
              .daemon()
              .inheritInheritableThreadLocals(false)
              .start(Emissary::run);
      thread = running;
    }
    return running;
  }

  /** Returns once the thread has ended. Should MPI fail to finish, the next need starts another. */
  private static synchronized void stop() {
    stopping = true;
    Thread running = thread;
    while (running != null && running.isAlive()) {
      LockSupport.unpark(running);
      Waiting.giveWay();
    }
    thread = null;
    stopping = false;
  }

  private static void run() {
    thread = Thread.currentThread();
    long lastMoved = System.nanoTime();
    while (!stopping) {
      boolean moved = admitArrivals();
      moved |= sweep();
      long now = System.nanoTime();
      if (moved) {
        lastMoved = now;
      }
      if (now - lastMoved < AWAKE_NANOS) {
        Waiting.giveWay();
      } else if (firstWatched == null) {
        LockSupport.park();
      } else {
        LockSupport.parkNanos(Math.min((now - lastMoved) / NAP_FRACTION, longestNap()));
      }
    }
  }

  private static long longestNap() {
    long nap = LONGEST_NAP_NANOS / (1 + Outstanding.bulkBytes() / BYTES_PER_LONGEST_NAP);
    return serving ? Math.min(nap, SERVING_NAP_NANOS) : nap;
  }

  private static boolean admitArrivals() {
    if (arrivals == null) {
      return false;
    }
    Pollable newest;
    synchronized (LISTS) {
      newest = arrivals;
      arrivals = null;
    }
    Pollable oldest = null;
    for (Pollable work = newest; work != null; ) {
      Pollable older = work.nextWatched;
      work.nextWatched = oldest;
      oldest = work;
      work = older;
    }
    link(lastWatched, oldest);
    lastWatched = newest;
    return true;
  }

  private static void link(@Nullable Pollable before, @Nullable Pollable after) {
    if (before == null) {
      firstWatched = after;
    } else {
      before.nextWatched = after;
    }
  }

  /** Polls everything once and drops what has finished. Returns whether anything moved. */
  private static boolean sweep() {
    boolean moved = false;
    serving = false;
    Pollable kept = null;
    for (Pollable work = firstWatched; work != null; ) {
      Pollable next = work.nextWatched;
      Progress progress = poll(work);
      moved |= progress == Progress.MOVING || progress == Progress.FINISHED;
      serving |= progress == Progress.SERVING;
      if (progress == Progress.FINISHED && unlist(work)) {
        link(kept, next);
      } else {
        kept = work;
      }
      work = next;
    }
    lastWatched = kept;
    return moved;
  }

  private static Progress poll(Pollable work) {
    if (work.wanted) {
      work.wanted = false;
    }
    try {
      return work.poll();
    } catch (OutOfMemoryError _) {
      return Progress.WAITING;
    }
  }

  private static boolean unlist(Pollable work) {
    synchronized (LISTS) {
      if (work.wanted) {
        return false;
      }
      work.listed = false;
      work.nextWatched = null;
      return true;
    }
  }
}
