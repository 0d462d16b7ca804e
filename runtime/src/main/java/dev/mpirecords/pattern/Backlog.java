package dev.mpirecords.pattern;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs that wait for a rank, and the results so far. The root's two threads share it. */
final class Backlog<A extends @Nullable Object, R extends @Nullable Object> {
  record Batch(int first, int count) {}

  private static final long BATCHES_A_RANK = 4;

  final List<A> inputs;

  private final List<R> results;
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private int waitingInputs;
  private int done;
  private boolean abandoned;

  @SuppressWarnings("NullAway") // Each null is replaced before the results are given out.
  Backlog(List<A> inputs) {
    this.inputs = inputs;
    results = new ArrayList<>(Collections.<R>nCopies(inputs.size(), null));
    putBack(0, inputs.size());
  }

  private void putBack(int first, int count) {
    if (count > 0) {
      waiting.push(new Batch(first, count));
      waitingInputs += count;
    }
  }

  /** At most {@code most} inputs, and towards the end fewer, so that all ranks get some. */
  synchronized @Nullable Batch take(int most, int ranks) {
    Batch next = abandoned ? null : waiting.poll();
    if (next == null) {
      return null;
    }
    int count = Math.clamp(waitingInputs / (BATCHES_A_RANK * ranks), 1, Math.min(most, next.count));
    waitingInputs -= next.count;
    putBack(next.first + count, next.count - count);
    return new Batch(next.first, count);
  }

  /** Whether an input can wait for a busy rank, with no other rank soon left idle. */
  synchronized boolean hasPlenty(int ranks) {
    return waitingInputs >= BATCHES_A_RANK * ranks;
  }

  /** An index for the root itself, or -1 at the end. A worker may still give some inputs back. */
  synchronized int awaitOne() {
    boolean interrupted = false;
    while (waiting.isEmpty() && !isOver()) {
      try {
        wait();
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    Batch one = take(1, 1);
    return one == null ? -1 : one.first;
  }

  /** Takes the results for the start of a batch, and puts its other inputs back. */
  synchronized void finish(Batch batch, List<R> some) {
    for (int i = 0; i < some.size(); i++) {
      results.set(batch.first + i, some.get(i));
    }
    done += some.size();
    putBack(batch.first + some.size(), batch.count - some.size());
    notifyAll();
  }

  synchronized void abandon() {
    abandoned = true;
    notifyAll();
  }

  synchronized boolean isOver() {
    return abandoned || done == inputs.size();
  }

  synchronized int done() {
    return done;
  }

  synchronized List<R> results() {
    return results;
  }
}
