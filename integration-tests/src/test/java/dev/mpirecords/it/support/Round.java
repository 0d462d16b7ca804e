package dev.mpirecords.it.support;

import dev.mpirecords.Communicator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * One round of a seeded test. {@code -Dmpirecords.test.seed} and {@code -Dmpirecords.test.rounds}
 * give other and more of them.
 *
 * @param shared gives the same numbers on all ranks, as long as all draw alike
 * @param own gives each rank other numbers
 */
public record Round(SplittableRandom shared, SplittableRandom own) {
  /** Nothing, a little, and either side of the libraries' eager limits. */
  private static final List<Integer> BYTES =
      List.of(0, 40, 40, 40, 250, 250, 4_000, 8_100, 17_000, 70_000);

  /** Each rank runs a quarter of its rounds on a virtual thread, whatever the others do. */
  public static void run(Communicator world, int rounds, Consumer<Round> body) {
    long first = Long.getLong("mpirecords.test.seed", 1000L * world.size());
    long end = first + Integer.getInteger("mpirecords.test.rounds", rounds);
    for (long seed = first; seed < end; seed++) {
      Round round =
          new Round(new SplittableRandom(seed), new SplittableRandom(~seed * 64 + world.rank()));
      Executor thread = round.own.nextInt(4) == 0 ? Thread::startVirtualThread : Runnable::run;
      try {
        CompletableFuture.runAsync(() -> body.accept(round), thread).join();
      } catch (CompletionException failure) {
        throw new AssertionError(
            "The round with seed " + seed + " failed: " + failure.getCause(), failure.getCause());
      }
    }
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(shared.nextInt(choices.size()));
  }

  /** A number of elements, each of this size, that is the same on all ranks. */
  public int count(long extent) {
    return (int) (oneOf(BYTES) * shared.nextDouble(0.8, 1.25) / extent);
  }
}
