package dev.mpirecords.it.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.SharedBuffer;
import dev.mpirecords.window.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Ranks and threads that use a window at the same time. */
@Tag("per-library")
@Tag("transport")
class ContentionTest {
  private static final int TURNS = Integer.getInteger("mpirecords.test.rounds", 25);

  private static final List<Executor> THREADS =
      List.of(
          Thread.ofPlatform().daemon()::start,
          Thread.ofPlatform().daemon()::start,
          Thread::startVirtualThread,
          Thread::startVirtualThread);

  private static int allTurns(Communicator world) {
    return world.size() * THREADS.size() * TURNS;
  }

  /** Has every thread of every rank take its turns, and returns all their results in order. */
  private static List<Long> contend(Communicator world, LongUnaryOperator turn) {
    List<CompletableFuture<List<Long>>> threads = new ArrayList<>();
    for (Executor thread : THREADS) {
      threads.add(
          CompletableFuture.supplyAsync(
              () -> LongStream.range(0, TURNS).map(turn).boxed().toList(), thread));
    }
    List<Long> own = threads.stream().flatMap(thread -> thread.join().stream()).toList();
    return world.allGather(MpiType.LONG.list(), own).stream()
        .flatMap(List::stream)
        .sorted()
        .toList();
  }

  private static void assertEachNumberIsDrawnOnce(Communicator world, LongUnaryOperator draw) {
    assertThat(contend(world, draw))
        .isEqualTo(LongStream.range(0, allTurns(world)).boxed().toList());
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void contendedCountersLoseNothing(Communicator world) {
    int last = world.size() - 1;
    Window<Long> longs = Window.allocate(world, MpiType.LONG, 1);
    Window<Short> shorts = Window.allocate(world, MpiType.SHORT, 3);

    assertEachNumberIsDrawnOnce(world, _ -> longs.fetchAndOp(1L, Op.sum(), 0, 0));
    assertEachNumberIsDrawnOnce(world, _ -> shorts.fetchAndOp((short) 1, Op.sum(), last, 1));

    longs.free();
    shorts.free();
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void anEightByteCompareAndSwapHasOneWinnerForEachValue(Communicator world) {
    Window<Long> window = Window.allocate(world, MpiType.LONG, 1);
    long step = (1L << 32) + 1;

    assertEachNumberIsDrawnOnce(
        world,
        _ -> {
          long guess = 0;
          for (long seen; (seen = window.compareAndSwap(guess, guess + step, 0, 0)) != guess; ) {
            guess = seen;
          }
          return guess / step;
        });

    window.free();
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void contendedUpdatesOfARecordLoseNothing(Communicator world) {
    Window<Score> window = Window.allocate(world, ScoreMpi.TYPE, 2);
    Op<Score> function = Op.of((old, more) -> new Score(old.count() + more.count(), old.best()));

    assertEachNumberIsDrawnOnce(
        world,
        turn ->
            (switch ((int) turn % 3) {
                  case 0 -> window.update(new Score(1, world.rank()), ScoreMpi.REDUCE, 0, 1);
                  case 1 -> window.update(new Score(1, 99), function, 0, 1);
                  default -> window.update(0, 1, old -> new Score(old.count() + 1, old.best()));
                })
                .count());

    assertThat(window.get(0, 1)).isEqualTo(new Score(allTurns(world), world.size() - 1));
    assertThat(window.get(0, 0)).isEqualTo(new Score(0, 0));
    window.free();
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void contendedAccumulationsLoseNothing(Communicator world) {
    double[] ones = new double[100];
    Arrays.fill(ones, 1);
    Window<Double> window = Window.allocate(world, MpiType.DOUBLE, ones.length);

    contend(
        world,
        turn -> {
          window.accumulate(MpiBuffer.of(ones), Op.sum(), 0, 0);
          return turn;
        });

    double[] sums = new double[ones.length];
    window.get(MpiBuffer.of(sums), 0, 0);
    assertThat(sums).containsOnly(allTurns(world));
    window.free();
  }

  @MpiTest(ranks = 3)
  void synchronizeCompletesPutsThatNobodyHasAwaited(Communicator world) {
    int count = 600;
    Window<Integer> window = Window.allocate(world, MpiType.INT, count);
    List<Request<Void>> puts =
        IntStream.range(0, count)
            .mapToObj(i -> window.putAsync(i + 1, (world.rank() + i) % 3, i))
            .toList();

    window.synchronize();

    assertThat(IntStream.range(0, count)).allMatch(i -> window.local().getInt(i) == i + 1);
    CompletableFuture<Integer> future = window.getAsync((world.rank() + 1) % 3, 6).toFuture();
    Request<Integer> late = window.getAsync(0, 8);
    assertThat(future.join()).isEqualTo(7);
    window.free();
    assertThat(late.await()).isEqualTo(9);
    Request.awaitAll(puts);
  }

  @MpiTest(ranks = 2)
  void aTargetThatIsOutsideMpiStallsNobody(Communicator world, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path done = folder.resolve("done");
    long[] large = LongStream.range(0, 100_000).toArray();
    Window<Long> window = Window.allocate(world, MpiType.LONG, large.length);

    if (world.rank() == 0) {
      window.put(MpiBuffer.of(large), 1, 0);
      window.accumulate(MpiBuffer.of(large), Op.sum(), 1, 0);
      assertThat(window.fetchAndOp(1L, Op.sum(), 1, 5)).isEqualTo(10);
      assertThat(window.compareAndSwap(11L, 12L, 1, 5)).isEqualTo(11);
      assertThat(window.update(1, 5, old -> old + 1)).isEqualTo(12);
      assertThat(window.getAsync(1, 5).await()).isEqualTo(13);
      Files.createFile(done);
    }
    while (!Files.exists(done)) {
      Thread.sleep(5);
    }

    window.free();
  }

  @MpiTest(ranks = 4)
  void windowsMadeAtOnceOnSplitCommunicatorsAreApart(Communicator world) {
    for (int turn = 0; turn < 5; turn++) {
      Window<Integer> window;
      try (Communicator half = world.split(world.rank() % 2, 0)) {
        world.barrier();
        window = Window.allocate(half, MpiType.INT, 1);
      }
      window.put(world.rank(), 1 - world.rank() / 2, 0);
      world.barrier();
      window.synchronize();
      assertThat(window.local().get(0)).isEqualTo(world.rank() ^ 2);
      window.free();
    }
  }

  @MpiTest(ranks = {1, 3})
  void aMachinesRanksSeeEachOthersWritesToASharedBuffer(Communicator world) {
    try (Communicator node = world.splitBySharedMemory()) {
      for (int count : List.of(0, 1, 1001)) {
        SharedBuffer<Score> shared = SharedBuffer.allocate(node, ScoreMpi.TYPE, count);
        MpiBuffer<Score> scores = shared.buffer();
        assertThat(scores.count()).isEqualTo(count);
        for (int i = node.rank(); i < count; i += node.size()) {
          assertThat(scores.get(i)).isEqualTo(new Score(0, 0));
          scores.set(i, new Score(i, node.rank()));
        }
        shared.synchronize();
        assertThat(IntStream.range(0, count))
            .allMatch(i -> scores.get(i).equals(new Score(i, i % node.size())));
        shared.free();
      }
    }
  }

  @MpiTest(ranks = 3)
  void smallWindowsAreAlignedZeroedAndApart(Communicator world) {
    for (int count : List.of(1, 3, 5, 3, 1)) {
      Window<Long> window = Window.allocate(world, MpiType.LONG, count);
      long[] own = new long[count];
      window.local().copyTo(MpiBuffer.of(own));
      assertThat(own).containsOnly(0);
      assertThat(window.local().segment().address() % 64).isZero();
      window.synchronize();

      Arrays.fill(own, ~world.rank());
      window.put(MpiBuffer.of(own), (world.rank() + 1) % 3, 0);
      window.synchronize();

      window.local().copyTo(MpiBuffer.of(own));
      assertThat(own).containsOnly(~((world.rank() + 2) % 3));
      window.free();
    }
  }
}
