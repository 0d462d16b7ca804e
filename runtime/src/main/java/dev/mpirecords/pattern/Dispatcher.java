package dev.mpirecords.pattern;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import dev.mpirecords.pattern.Backlog.Batch;
import dev.mpirecords.type.MpiType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** On the root, keeps the other ranks busy, gathers their results, and tells the listener. */
final class Dispatcher<A extends @Nullable Object, R extends @Nullable Object> implements Runnable {
  // It shares a core with the root's own tasks, so it naps for a fraction of the time of silence.
  private static final long SHORTEST_NAP_NANOS = 20_000;
  private static final long LONGEST_NAP_NANOS = 2_000_000;
  private static final int NAP_FRACTION = 16;

  /** A rank that is free, and the most inputs that it should get. */
  private record Idle(int rank, int appetite) {}

  private record Busy(Batch batch, long since) {}

  private final Farm<A, R> farm;
  private final Pact pact;
  private final Communicator ranks;
  private final Backlog<A, R> backlog;
  private final ProgressListener progress;
  private final Queue<Idle> idle = new ArrayDeque<>();
  private final Map<Integer, Busy> busy = new HashMap<>();
  private volatile @Nullable Thread thread;
  private int reported;

  /** Gives every worker its first input, before the root can take them all. */
  Dispatcher(Farm<A, R> farm, Backlog<A, R> backlog, ProgressListener progress) {
    this.farm = farm;
    this.backlog = backlog;
    this.progress = progress;
    pact = farm.pact;
    ranks = pact.ranks;
    for (int rank = 0; rank < ranks.size(); rank++) {
      if (rank != ranks.rank()) {
        idle.add(new Idle(rank, 1));
      }
    }
    handOut();
  }

  @Override
  public void run() {
    thread = Thread.currentThread();
    Inbox inbox = new Inbox(ranks);
    long lastMessage = System.nanoTime();
    while (!busy.isEmpty() || !backlog.isOver()) {
      Optional<MatchedMessage> message = busy.isEmpty() ? Optional.empty() : inbox.poll();
      if (message.isPresent()) {
        collect(message.get());
        handOut();
        lastMessage = System.nanoTime();
      } else {
        long silence = System.nanoTime() - lastMessage;
        LockSupport.parkNanos(
            Math.clamp(silence / NAP_FRACTION, SHORTEST_NAP_NANOS, LONGEST_NAP_NANOS));
      }
      report();
    }
    idle.forEach(worker -> ranks.send(MpiType.INT, 0, worker.rank, Farm.NOTHING));
    report();
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  private void handOut() {
    while (!idle.isEmpty()) {
      int rank = idle.element().rank;
      Batch batch = backlog.take(idle.element().appetite, ranks.size());
      if (batch == null) {
        return;
      }
      long start = System.nanoTime();
      List<A> inputs = backlog.inputs.subList(batch.first(), batch.first() + batch.count());
      if (farm.trySend(farm.in, inputs, rank, "inputs", batch.first())) {
        ranks.send(MpiType.INT, batch.first(), rank, Farm.WORK);
        busy.put(idle.remove().rank, new Busy(batch, start));
      } else {
        backlog.abandon();
      }
    }
  }

  private void collect(MatchedMessage message) {
    int rank = message.status().source();
    Busy job = Objects.requireNonNull(busy.remove(rank));
    List<R> results = new ArrayList<>();
    if (message.status().tag() == Farm.WORK) {
      pact.attempt(() -> results.addAll(message.receive(farm.out.list())));
    } else {
      message.receive(MpiType.INT);
    }
    if (results.isEmpty()) {
      backlog.abandon();
    }
    backlog.finish(job.batch, results);
    // Batches double while they are quick, and aim at half the time that a worker may take.
    long fitting = results.size() * Farm.BATCH_NANOS / 2 / (System.nanoTime() - job.since + 1);
    idle.add(new Idle(rank, Math.clamp(fitting, 1, 2 * job.batch.count())));
  }

  private void report() {
    try {
      for (int done = backlog.done(); reported < done; ) {
        progress.update(++reported, backlog.inputs.size());
      }
    } catch (Throwable e) {
      pact.fail(", in the progress listener", e);
      backlog.abandon();
      reported = Integer.MAX_VALUE;
    }
  }
}
