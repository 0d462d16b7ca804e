package dev.mpirecords.pattern;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiUsageException;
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
  private static final long LONGEST_NAP_NANOS = 3_000_000;
  private static final int NAP_FRACTION = 16;

  /** Below this, a nap would be felt between tasks, so a worker gets its next batch in advance. */
  private static final long QUICK_TASK_NANOS = 50_000_000;

  private static final int MOST_INPUTS = 1 << 20;

  private record Job(Batch batch, List<Request<?>> sends) {}

  private static final class Worker {
    final int rank;
    final Queue<Job> jobs = new ArrayDeque<>();
    int appetite = 1;

    /** When it began its present job, as far as the root can tell. */
    long since;

    Worker(int rank) {
      this.rank = rank;
    }
  }

  private final Farm<A, R> farm;
  private final Pact pact;
  private final Communicator ranks;
  private final Backlog<A, R> backlog;
  private final ProgressListener progress;
  private final Queue<Worker> idle = new ArrayDeque<>();
  private final Map<Integer, Worker> busy = new HashMap<>();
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
        idle.add(new Worker(rank));
      }
    }
    employIdle();
  }

  @Override
  public void run() {
    thread = Thread.currentThread();
    Inbox inbox = new Inbox(ranks);
    long lastMessage = System.nanoTime();
    boolean interrupted = false;
    while (!busy.isEmpty() || !backlog.isOver()) {
      Optional<MatchedMessage> message = busy.isEmpty() ? Optional.empty() : inbox.poll();
      if (message.isPresent()) {
        collect(message.get());
        lastMessage = System.nanoTime();
      } else {
        // With the status set, parking would return at once.
        interrupted |= Thread.interrupted();
        LockSupport.parkNanos(napAfter(System.nanoTime() - lastMessage));
      }
      report();
    }
    idle.forEach(worker -> ranks.send(MpiType.INT, 0, worker.rank, Farm.NOTHING));
    report();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private long napAfter(long silence) {
    boolean supplied = true;
    for (Worker worker : busy.values()) {
      for (Job job : worker.jobs) {
        if (!Request.testAll(job.sends)) {
          // A long message may move only while the root polls.
          return SHORTEST_NAP_NANOS;
        }
      }
      supplied &= worker.jobs.size() > 1;
    }
    return supplied
        ? LONGEST_NAP_NANOS
        : Math.clamp(silence / NAP_FRACTION, SHORTEST_NAP_NANOS, LONGEST_NAP_NANOS);
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  private void employIdle() {
    while (!idle.isEmpty() && handOut(idle.element())) {
      Worker worker = idle.remove();
      worker.since = System.nanoTime();
      busy.put(worker.rank, worker);
    }
  }

  private boolean handOut(Worker worker) {
    Batch batch = backlog.take(worker.appetite, ranks.size());
    if (batch == null) {
      return false;
    }
    int last = batch.first() + batch.count() - 1;
    Request<?> sending;
    try {
      List<A> inputs = backlog.inputs.subList(batch.first(), last + 1);
      sending = ranks.sendAsync(farm.in.list(), inputs, worker.rank, Farm.WORK);
    } catch (RuntimeException | Error e) {
      pact.fail(", in inputs %s to %s".formatted(batch.first(), last), e);
      backlog.abandon();
      return false;
    }
    Request<?> index = ranks.sendAsync(MpiType.INT, batch.first(), worker.rank, Farm.WORK);
    worker.jobs.add(new Job(batch, List.of(sending, index)));
    return true;
  }

  private void collect(MatchedMessage message) {
    Worker worker = Objects.requireNonNull(busy.get(message.status().source()));
    Job job = worker.jobs.remove();
    List<R> results = new ArrayList<>();
    if (message.status().tag() == Farm.WORK) {
      pact.attempt(() -> results.addAll(resultsOf(job, message)));
    } else {
      message.receive(MpiType.INT);
    }
    pact.attempt(() -> Request.awaitAll(job.sends));
    if (results.isEmpty()) {
      backlog.abandon();
    }
    backlog.finish(job.batch, results);
    long now = System.nanoTime();
    long each = (now - worker.since) / Math.max(results.size(), 1) + 1;
    // Batches grow while they are quick, and aim at half the time that a worker may take.
    worker.appetite =
        Math.clamp(
            Farm.BATCH_NANOS / 2 / each, 1, (int) Math.min(4L * job.batch.count(), MOST_INPUTS));
    worker.since = now;
    if (worker.jobs.isEmpty()) {
      idle.add(Objects.requireNonNull(busy.remove(worker.rank)));
    }
    employIdle();
    if (each < QUICK_TASK_NANOS && worker.jobs.size() == 1 && backlog.hasPlenty(ranks.size())) {
      var _ = handOut(worker);
    }
  }

  private List<R> resultsOf(Job job, MatchedMessage message) {
    List<R> results = message.receive(farm.out.list());
    if (results.size() > job.batch.count()) {
      throw new MpiUsageException(
          "rank %s gave more results than it got inputs. Use the same types on all ranks."
              .formatted(message.status().source()));
    }
    return results;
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
