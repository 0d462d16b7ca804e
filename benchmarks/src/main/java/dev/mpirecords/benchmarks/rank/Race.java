package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Times contenders in turn, round after round, so that all meet the same machine. Rank 0 holds the
 * clock and prints each contender's nanoseconds per turn.
 */
final class Race {
  private static final int ROUNDS = Integer.getInteger("rounds", 21);
  private static final double BATCH_NANOS = 2e6;

  /** A slow contender sits out the later rounds. */
  private static final double BUDGET_NANOS = 2e8;

  /** A first turn this slow is the only one: the cost of fresh memory is small beside it. */
  private static final double ONCE_NANOS = 2e9;

  private static final int FEWEST_ROUNDS = 3;

  /** More calls than the optimizing compiler waits for. */
  private static final int WARM_TURNS = 30_000;

  private static final int CLOCK_TAG = 30_000;

  private static final class Entry {
    final String name;
    final Contender contender;
    final List<Double> samples = new ArrayList<>();
    int turns = 1;
    int rounds = 1;

    Entry(String name, Contender contender) {
      this.name = name;
      this.contender = contender;
    }
  }

  private final Communicator world;
  private final String heat;
  private final double warmUpNanos;
  private final List<Entry> entries = new ArrayList<>();

  /** The heat names the results. Each contender warms up for at most this long; 0 if it is warm. */
  Race(Communicator world, Object heat, int warmUpMillis) {
    this.world = world;
    this.heat = heat.toString();
    warmUpNanos = warmUpMillis * 1e6;
  }

  Race add(String name, Contender contender) {
    entries.add(new Entry(name, contender));
    return this;
  }

  void run() throws Exception {
    for (Entry entry : entries) {
      warmUp(entry);
    }
    runRounds();
  }

  /** Gives every contender one turn a round, however slow, so that a total holds all its costs. */
  void runSingleTurns(int warmUpRounds, int rounds) throws Exception {
    for (Entry entry : entries) {
      entry.contender.run(warmUpRounds);
      entry.rounds = rounds;
    }
    runRounds();
  }

  private void warmUp(Entry entry) throws Exception {
    double each = time(entry);
    if (each > ONCE_NANOS && warmUpNanos == 0) {
      entry.samples.add(each);
      return;
    }
    double wanted = entry.contender.needsWarmingUp() ? warmUpNanos : 2 * BATCH_NANOS;
    // Time is counted at the best speed so far, which leaves out the waits for the compiler.
    for (long done = 0; done < WARM_TURNS && done * each < wanted; done += entry.turns) {
      entry.turns = (int) Math.ceil(BATCH_NANOS / each);
      each = Math.min(each, time(entry));
    }
    entry.turns = (int) Math.ceil(BATCH_NANOS / each);
    entry.rounds = Math.clamp((long) (BUDGET_NANOS / (each * entry.turns)), FEWEST_ROUNDS, ROUNDS);
  }

  private void runRounds() throws Exception {
    int rounds = entries.stream().mapToInt(entry -> entry.rounds).max().orElse(0);
    for (int round = 0; round < rounds; round++) {
      // Reversing the order spreads what one contender leaves in the caches for the next.
      for (Entry entry : round % 2 == 0 ? entries : entries.reversed()) {
        if (entry.samples.size() < entry.rounds) {
          entry.samples.add(time(entry));
        }
      }
    }
    for (Entry entry : entries) {
      if (!entry.contender.finish()) {
        throw new IllegalStateException(entry.name + " delivered wrong data in heat " + heat);
      }
      report(world, heat, entry.name, entry.samples);
    }
  }

  private double time(Entry entry) throws Exception {
    entry.contender.prepare();
    world.barrier();
    long start = System.nanoTime();
    entry.contender.run(entry.turns);
    double each = (double) (System.nanoTime() - start) / entry.turns;
    if (world.rank() > 0) {
      return world.receive(MpiType.DOUBLE, 0, CLOCK_TAG);
    }
    for (int peer = 1; peer < world.size(); peer++) {
      world.send(MpiType.DOUBLE, each, peer, CLOCK_TAG);
    }
    return each;
  }

  static void report(Communicator world, String heat, String name, List<Double> samples) {
    if (world.rank() == 0) {
      String numbers = samples.stream().map(String::valueOf).collect(Collectors.joining(" "));
      IO.println("RESULT " + heat + " " + name + " " + numbers);
    }
  }
}
