package dev.mpirecords.internal.request;

import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.internal.request.Pollable.Progress;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Waiter;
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
      pollInTurn(pending, action);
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
        Pending next;
        try (var _ = Waiter.on(unreported(pending))) {
          next = ended.take();
        }
        next.report(action);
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

  private static void pollInTurn(List<Pending> all, IntConsumer action) {
    Queue<Pending> pending = new ArrayDeque<>(all);
    while (!pending.isEmpty()) {
      Pending next;
      try (var _ = Waiter.on(unreported(all))) {
        next = removeFirstToEnd(pending);
      }
      next.report(action);
    }
  }

  private static Pending removeFirstToEnd(Queue<Pending> pending) {
    while (!Thread.currentThread().isInterrupted()) {
      for (int left = pending.size(); left > 0; left--) {
        Pending next = pending.remove();
        if (next.operation().poll() == Progress.FINISHED) {
          return next;
        }
        pending.add(next);
      }
      Waiting.giveWay();
    }
    throw interrupted();
  }

  private static Blocker unreported(List<Pending> all) {
    return () ->
        all.stream()
            .map(Pending::operation)
            .filter(operation -> !operation.announced)
            .map(Operation::awaited)
            .toList();
  }

  private static MpiInterruptedException interrupted() {
    return new MpiInterruptedException(
        "The thread was interrupted in awaitEach. The requests that it has not reported are still pending.");
  }
}
