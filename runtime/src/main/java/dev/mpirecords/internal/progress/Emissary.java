package dev.mpirecords.internal.progress;

import dev.mpirecords.internal.progress.Pollable.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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
  private static final int NAP_FRACTION = 16;

  /** A poll may move just a few fragments of a message, so more bytes than this shorten the nap. */
  static final long BYTES_PER_LONGEST_NAP = 256 << 10;

  private static final Queue<Pollable> ARRIVALS = new ConcurrentLinkedQueue<>();

  private static volatile @Nullable Thread thread;
  private static volatile boolean stopping;

  private Emissary() {}

  /** Polls this until it is finished. The thread level must allow any thread. */
  public static void watch(Pollable work) {
    ARRIVALS.add(work);
    Thread running = thread;
    LockSupport.unpark(running != null ? running : start());
  }

  public static boolean isCurrentThread() {
    return Thread.currentThread().equals(thread);
  }

  private static synchronized Thread start() {
    Thread running = thread;
    if (running == null) {
      running =
          Thread.ofPlatform()
              .name("mpi-emissary")
              .daemon()
              .inheritInheritableThreadLocals(false)
              .unstarted(Emissary::run);
      thread = running;
      running.start();
    }
    return running;
  }

  /** Returns once the thread has ended. Should MPI fail to finish, the next need starts another. */
  public static synchronized void stop() {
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
    List<Pollable> watched = new ArrayList<>();
    long lastMoved = System.nanoTime();
    while (!stopping) {
      boolean moved = false;
      for (Pollable work = ARRIVALS.poll(); work != null; work = ARRIVALS.poll()) {
        watched.add(work);
        moved = true;
      }
      moved |= sweep(watched);
      long now = System.nanoTime();
      if (moved) {
        lastMoved = now;
      }
      if (now - lastMoved < AWAKE_NANOS) {
        Waiting.giveWay();
      } else if (watched.isEmpty()) {
        LockSupport.park();
      } else {
        LockSupport.parkNanos(Math.min((now - lastMoved) / NAP_FRACTION, longestNap()));
      }
    }
    ARRIVALS.addAll(watched);
  }

  private static long longestNap() {
    return LONGEST_NAP_NANOS / (1 + Outstanding.bulkBytes() / BYTES_PER_LONGEST_NAP);
  }

  /** Polls everything once and drops what has finished. Returns whether anything moved. */
  private static boolean sweep(List<Pollable> watched) {
    boolean moved = false;
    int kept = 0;
    for (int i = 0; i < watched.size(); i++) {
      Pollable work = watched.get(i);
      Progress progress = work.poll();
      moved |= progress != Progress.WAITING;
      if (progress != Progress.FINISHED) {
        watched.set(kept++, work);
      }
    }
    while (watched.size() > kept) {
      watched.removeLast();
    }
    return moved;
  }
}
