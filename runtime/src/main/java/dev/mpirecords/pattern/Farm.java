package dev.mpirecords.pattern;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Mpi;
import dev.mpirecords.ThreadLevel;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of one {@code map}. A worker gets a batch of inputs and then the index of the
 * first. It answers with the results of as many as it could do in {@link #BATCH_NANOS}, or with
 * none if it has failed. The tag {@link #NOTHING} dismisses it.
 */
final class Farm<A extends @Nullable Object, R extends @Nullable Object> {
  /** Long enough to dwarf a message, and short enough that ranks end together. */
  static final long BATCH_NANOS = 20_000_000;

  static final int WORK = 0;
  static final int NOTHING = 1;

  final Pact pact;
  final MpiType<A> in;
  final MpiType<R> out;
  private final Function<? super A, ? extends R> task;

  Farm(Pact pact, MpiType<A> in, MpiType<R> out, Function<? super A, ? extends R> task) {
    this.pact = pact;
    this.in = in;
    this.out = out;
    this.task = task;
  }

  List<R> run(@Nullable List<? extends A> inputs, int root, ProgressListener progress) {
    Communicator ranks = pact.ranks;
    List<A> given = new ArrayList<>();
    int[] roots = {root, ~root};
    ranks.allReduceInPlace(MpiBuffer.of(roots), Op.max());
    pact.together(
        () -> {
          if (roots[0] != ~roots[1]) {
            throw new MpiUsageException(
                "the ranks give the roots %s and %s. Give the same on all."
                    .formatted(~roots[1], roots[0]));
          }
          Pact.requireGiven(in, "in");
          Pact.requireGiven(out, "out");
          Pact.requireGiven(task, "task");
          if (pact.requireRank(root, "the root") == ranks.rank()) {
            Pact.requireGiven(progress, "progress");
            given.addAll(Pact.requireGiven(inputs, "inputs"));
          }
        });
    List<R> results = new ArrayList<>();
    if (ranks.rank() == root) {
      results = lead(new Backlog<A, R>(given), progress);
    } else {
      serve(root);
    }
    pact.settle();
    return results;
  }

  /** Two threads, so that a long task on the root keeps no other rank waiting. */
  private List<R> lead(Backlog<A, R> backlog, ProgressListener progress) {
    Dispatcher<A, R> dispatcher = new Dispatcher<>(this, backlog, progress);
    Runnable working = () -> workOff(backlog, dispatcher);
    boolean callerWorks = Mpi.threadLevel() == ThreadLevel.MULTIPLE || pact.ranks.size() == 1;
    CompletableFuture<?> other =
        CompletableFuture.runAsync(
            callerWorks ? dispatcher : working,
            Thread.ofPlatform().name("mpi-records-map").daemon()::start);
    (callerWorks ? working : dispatcher).run();
    pact.attempt(other::join);
    return backlog.results();
  }

  private void workOff(Backlog<A, R> backlog, Dispatcher<A, R> dispatcher) {
    List<R> result = new ArrayList<>(1);
    for (int index; (index = backlog.awaitOne()) >= 0; result.clear()) {
      if (compute(backlog.inputs.get(index), index, result)) {
        backlog.finish(new Backlog.Batch(index, 1), result);
      } else {
        backlog.abandon();
      }
    }
    dispatcher.wake();
  }

  private boolean compute(A input, int index, List<R> results) {
    try {
      return results.add(task.apply(input));
    } catch (Throwable e) {
      pact.fail(", in the task for input " + index, e);
      return false;
    }
  }

  private void serve(int root) {
    Inbox inbox = new Inbox(pact.ranks);
    while (true) {
      MatchedMessage message = inbox.take();
      if (message.status().tag() == NOTHING) {
        message.receive(MpiType.INT);
        return;
      }
      List<A> batch = new ArrayList<>();
      pact.attempt(() -> batch.addAll(message.receive(in.list())));
      int first = inbox.take().receive(MpiType.INT);
      List<R> results = new ArrayList<>();
      long start = System.nanoTime();
      for (A input : batch) {
        if (pact.hasFailed()
            || !compute(input, first + results.size(), results)
            || System.nanoTime() - start > BATCH_NANOS) {
          break;
        }
      }
      if (pact.hasFailed() || !trySend(results, first, root)) {
        pact.ranks.send(MpiType.INT, 0, root, NOTHING);
      }
    }
  }

  private boolean trySend(List<R> results, int first, int root) {
    try {
      pact.ranks.send(out.list(), results, root, WORK);
      return true;
    } catch (RuntimeException | Error e) {
      pact.fail(
          ", in the results for inputs %s to %s".formatted(first, first + results.size() - 1), e);
      return false;
    }
  }
}
