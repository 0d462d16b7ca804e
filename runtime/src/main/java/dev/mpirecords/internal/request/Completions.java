package dev.mpirecords.internal.request;

import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.internal.request.Pollable.Progress;
import dev.mpirecords.internal.session.Gate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.IntConsumer;

/** Reports requests in the order in which they end. */
public final class Completions {
  private record Pending(int index, Operation<?> operation) {
    void report(IntConsumer action) {
      if (!operation.announced) {
        operation.announced = true;
        operation.collect();
        action.accept(index);
      }
    }
  }

  private Completions() {}

  public static void each(List<? extends Request<?>> requests, IntConsumer action) {
    List<Pending> pending = new ArrayList<>();
    for (Request<?> request : requests) {
      pending.add(new Pending(pending.size(), (Operation<?>) request));
    }
    if (Gate.allowsAnyThread()) {
      listen(pending, action);
    } else {
      pollInTurn(new ArrayDeque<>(pending), action);
    }
  }

  /** Reports at most so many of the requests that have ended, with no waiting. */
  public static List<Integer> ended(List<? extends Request<?>> requests, int most) {
    List<Integer> indexes = new ArrayList<>();
    int index = 0;
    for (Request<?> request : requests) {
      Operation<?> operation = (Operation<?>) request;
      if (indexes.size() < most && operation.poll() == Progress.FINISHED) {
        new Pending(index, operation).report(indexes::add);
      }
      index++;
    }
    return indexes;
  }

  public static List<Integer> some(List<? extends Request<?>> requests) {
    List<Operation<?>> fresh = Waiting.unannounced(requests);
    if (!fresh.isEmpty()) {
      var _ = Waiting.firstDone(fresh, "awaitSome");
    }
    return ended(requests, Integer.MAX_VALUE);
  }

  private static void listen(List<Pending> pending, IntConsumer action) {
    BlockingQueue<Pending> ended = new ArrayBlockingQueue<>(pending.size() + 1);
    List<Runnable> listeners = new ArrayList<>();
    try {
      for (Pending next : pending) {
        listeners.add(() -> ended.add(next));
        next.operation().poll();
        next.operation().whenDone(listeners.getLast());
      }
      for (int left = pending.size(); left > 0; left--) {
        ended.take().report(action);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw interrupted();
    } finally {
      for (int i = 0; i < listeners.size(); i++) {
        pending.get(i).operation().forget(listeners.get(i));
      }
    }
  }

  private static void pollInTurn(Queue<Pending> pending, IntConsumer action) {
    while (!pending.isEmpty()) {
      if (Thread.currentThread().isInterrupted()) {
        throw interrupted();
      }
      for (int left = pending.size(); left > 0; left--) {
        Pending next = pending.remove();
        if (next.operation().poll() == Progress.FINISHED) {
          next.report(action);
        } else {
          pending.add(next);
        }
      }
      Waiting.giveWay();
    }
  }

  private static MpiInterruptedException interrupted() {
    return new MpiInterruptedException(
        "The thread was interrupted in awaitEach. The requests that it has not reported are still pending.");
  }
}
