package dev.mpirecords.internal.window;

import dev.mpirecords.internal.ffi.call.WindowCalls;
import dev.mpirecords.internal.request.BlockingCallPool;
import dev.mpirecords.internal.session.Gate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Makes a window's accesses for those who must not block: virtual threads and requests.
 *
 * <p>The emissary cannot, since only {@code MPI_Win_flush} shows that a write has arrived, and that
 * blocks. No access waits for another, so one pooled thread serves the whole window, and the
 * accesses that came together share a flush.
 */
final class AccessQueue {
  private static final int LARGEST_BATCH = 256;

  private record Job(Runnable start, int rank, CompletableFuture<@Nullable Void> done) {}

  private final long window;
  private final Queue<Job> waiting = new ArrayDeque<>();
  private boolean served;
  private @Nullable Job newest;

  AccessQueue(long window) {
    this.window = window;
  }

  /** Returns a future that completes, on the pooled thread, when the access has. */
  synchronized CompletableFuture<@Nullable Void> add(Runnable start, int rank) {
    Job job = new Job(start, rank, new CompletableFuture<>());
    if (!served) {
      BlockingCallPool.start(this::serve);
      served = true;
    }
    waiting.add(job);
    newest = job;
    return job.done();
  }

  /** Returns when all accesses so far have ended, well or not. */
  void drain() {
    Job last;
    synchronized (this) {
      last = newest;
    }
    if (last != null) {
      last.done().exceptionally(_ -> null).join();
    }
  }

  private void serve() {
    List<Job> batch = new ArrayList<>(LARGEST_BATCH);
    while (refill(batch)) {
      Throwable failure = null;
      try {
        complete(batch);
      } catch (RuntimeException | Error e) {
        failure = e;
      }
      for (Job job : batch) {
        if (failure == null) {
          job.done().complete(null);
        } else {
          job.done().completeExceptionally(failure);
        }
      }
    }
  }

  private synchronized boolean refill(List<Job> batch) {
    batch.clear();
    while (!waiting.isEmpty() && batch.size() < LARGEST_BATCH) {
      batch.add(waiting.remove());
    }
    served = !batch.isEmpty();
    if (!served) {
      newest = null;
    }
    return served;
  }

  private void complete(List<Job> batch) {
    Set<Integer> ranks = new HashSet<>();
    Gate.enter("A window's request");
    try {
      for (Job job : batch) {
        ranks.add(job.rank());
        job.start().run();
      }
    } finally {
      try {
        // Even after a failure, MPI must be done with the memory of those that started.
        for (int rank : ranks) {
          WindowCalls.flush(rank, window);
        }
      } finally {
        Gate.exit();
      }
    }
  }
}
