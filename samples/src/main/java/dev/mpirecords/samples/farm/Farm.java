package dev.mpirecords.samples.farm;

import dev.mpirecords.Communicator;
import dev.mpirecords.Message;
import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.samples.farm.Command.CountPrimes;
import dev.mpirecords.samples.farm.Command.CountWords;
import dev.mpirecords.samples.farm.Command.Stop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Rank 0 hands out commands to whichever worker is free, and adds up the answers. */
final class Farm {
  private static final int FARMER = 0;
  private static final int TAG = 1;
  private static final int LIMIT = 100_000;
  private static final int STEP = 5_000;
  private static final Map<String, Long> EXPECTED = Map.of("primes", 9_592L, "words", 9L);

  @MpiSerializable
  record Answer(String counted, long count) {}

  private Farm() {}

  static void main() {
    Mpi.run(
        world -> {
          if (world.size() < 2) {
            throw new IllegalStateException("The farm needs a worker: run it on 2 or more ranks.");
          }
          if (world.rank() == FARMER) {
            farm(world);
          } else {
            work(world);
          }
        });
  }

  private static void farm(Communicator world) {
    Deque<Command> commands = new ArrayDeque<>();
    for (int from = 0; from < LIMIT; from += STEP) {
      commands.add(new CountPrimes(from, from + STEP));
    }
    commands.add(new CountWords("the quick brown fox jumps over the lazy dog"));
    int unanswered = commands.size();
    for (int worker = 1; worker < world.size(); worker++) {
      world.send(CommandMpi.TYPE, next(commands), worker, TAG);
    }
    Map<String, Long> totals = new TreeMap<>();
    for (; unanswered > 0; unanswered--) {
      Message<Answer> answer = world.receiveMessage(Answer.class, Communicator.ANY_SOURCE, TAG);
      totals.merge(answer.value().counted(), answer.value().count(), Long::sum);
      world.send(CommandMpi.TYPE, next(commands), answer.source(), TAG);
    }
    if (!totals.equals(EXPECTED)) {
      throw new IllegalStateException("Counted " + totals + " instead of " + EXPECTED);
    }
    IO.println((world.size() - 1) + " workers counted " + totals);
  }

  private static Command next(Deque<Command> commands) {
    return commands.isEmpty() ? new Stop() : commands.remove();
  }

  private static void work(Communicator world) {
    while (true) {
      switch (world.receive(Command.class, FARMER, TAG)) {
        case CountPrimes(int from, int to) -> answer(world, "primes", primes(from, to));
        case CountWords(String text) -> answer(world, "words", text.split(" ", -1).length);
        case Stop() -> {
          return;
        }
      }
    }
  }

  private static void answer(Communicator world, String counted, long count) {
    world.send(new Answer(counted, count), FARMER, TAG);
  }

  private static long primes(int from, int to) {
    return IntStream.range(Math.max(from, 2), to)
        .filter(n -> IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(d -> n % d == 0))
        .count();
  }
}
