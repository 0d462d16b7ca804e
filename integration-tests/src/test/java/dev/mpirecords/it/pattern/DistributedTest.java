package dev.mpirecords.it.pattern;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.it.support.Handles;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.pattern.ProgressListener;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiType;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("per-library")
class DistributedTest {
  @MpiTest(ranks = {1, 2, 3, 4})
  void redistributeKeepsTheOrderOfRanksAndPositions(Communicator world) {
    for (int trial = 0; trial < 15; trial++) {
      Cases.redistribute(world, trial);
    }
  }

  /** Runs of stayers and of leavers have any length, and move by less or more than that. */
  @MpiTest(ranks = 3)
  @Tag("once")
  void redistributeClosesUpAroundThousandsOfLeavers(Communicator world) {
    for (int trial = 0; trial < 20; trial++) {
      Random random = new Random(trial);
      int[][] owners = new int[world.size()][];
      Arrays.setAll(owners, rank -> ownersInRuns(random, rank, world.size()));
      int[] expected =
          IntStream.range(0, world.size())
              .flatMap(
                  rank ->
                      IntStream.range(0, owners[rank].length)
                          .filter(i -> owners[rank][i] == world.rank())
                          .map(i -> i * world.size() + rank))
              .toArray();
      int[] mine = owners[world.rank()];
      try (GrowableBuffer<Integer> data = MpiType.INT.growable()) {
        IntStream.range(0, mine.length).forEach(i -> data.add(i * world.size() + world.rank()));

        Distributed.redistribute(world, data, i -> mine[(int) i]);

        int[] got = IntStream.range(0, (int) data.count()).map(data::get).toArray();
        assertThat(Arrays.mismatch(got, expected)).as("trial %s", trial).isEqualTo(-1);
      }
    }
  }

  private static int[] ownersInRuns(Random random, int rank, int ranks) {
    int[] owners = new int[random.nextInt(2_000 << random.nextInt(5))];
    int longestStay = 2 << random.nextInt(8);
    int longestLeave = 2 << random.nextInt(8);
    Arrays.fill(owners, rank);
    for (int i = 0; i < owners.length; i += random.nextInt(longestStay)) {
      for (int left = random.nextInt(longestLeave); left > 0 && i < owners.length; left--) {
        owners[i++] = random.nextInt(ranks);
      }
    }
    return owners;
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void sortIsStableAndGivesEvenShares(Communicator world) {
    for (int trial = 0; trial < 20; trial++) {
      Cases.sort(world, trial);
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void theRoundsOfASparseExchangeNeverMix(Communicator world) {
    Cases.sparseExchange(world, 100);
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  void mapGivesTheResultsInOrder(Communicator world) {
    for (int count : new int[] {0, 1, 2, 7, 3000}) {
      Cases.map(world, count, count % world.size());
    }
  }

  @MpiTest(ranks = 4)
  @Tag("transport")
  void noWildcardMeetsTheirMessages(Communicator world) {
    Request<String> anything = world.receiveAsync(MpiType.STRING, ANY_SOURCE, ANY_TAG);

    Cases.oneOfEach(world);

    assertThat(anything.cancel()).isTrue();
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  void theyWorkWithOneThreadForMpi(Communicator world, @TempDir Path folder) {
    Cases.oneOfEach(world);
    aLongTaskOnTheRootKeepsNoRankWaiting(world, folder);
    anInterruptedRootNaps(world);
  }

  /** A nap takes 20 µs or more, so a slow machine cannot raise their number above the bound. */
  private static void anInterruptedRootNaps(Communicator world) {
    LongSupplier naps =
        () ->
            ManagementFactory.getThreadMXBean()
                .getThreadInfo(Thread.currentThread().threadId())
                .getWaitedCount();
    long napsBefore = naps.getAsLong();
    long start = System.nanoTime();
    Thread.currentThread().interrupt();

    Distributed.map(
        world,
        MpiType.INT,
        MpiType.INT,
        List.of(0, 1),
        i -> {
          LockSupport.parkNanos(world.rank() == 0 ? 100_000_000 : 0);
          return i;
        },
        0);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(naps.getAsLong() - napsBefore).isLessThan(10 + (System.nanoTime() - start) / 20_000);
  }

  /** Rank 1 joins only once rank 0's thread has been seen to sleep. */
  @MpiTest
  @Tag("once")
  void anInterruptedVirtualThreadLetsGoOfItsCarrier(Communicator world) throws Exception {
    Distributed.sparseExchange(world, MpiType.INT, Map.of());
    FutureTask<Boolean> exchange =
        new FutureTask<>(
            () -> {
              Thread.currentThread().interrupt();
              Distributed.sparseExchange(world, MpiType.INT, Map.of());
              return Thread.interrupted();
            });
    boolean slept = false;
    if (world.rank() == 0) {
      Thread thread = Thread.startVirtualThread(exchange);
      for (int look = 0; look < 10_000 && !slept; look++) {
        Thread.sleep(1);
        slept = thread.getState() == Thread.State.TIMED_WAITING;
      }
      world.send(MpiType.BOOLEAN, slept, 1, 0);
    } else {
      slept = world.receive(MpiType.BOOLEAN, 0, 0);
      exchange.run();
    }

    assertThat(exchange.get()).isTrue();
    assertThat(slept).isTrue();
  }

  @MpiTest(jvmArgs = "-Dmpirecords.checked=true")
  @Tag("once")
  void theyWorkInCheckedMode(Communicator world) {
    Cases.oneOfEach(world);
  }

  @MpiTest(ranks = 3)
  void theyWorkOnAnInterruptedVirtualThread(Communicator world) throws Exception {
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var stillInterrupted =
          threads.submit(
              () -> {
                Thread.currentThread().interrupt();
                Cases.oneOfEach(world);
                return Thread.interrupted();
              });
      assertThat(stillInterrupted.get()).isTrue();
    }
  }

  /** The root's first task ends only once the other ranks have done all the rest. */
  @MpiTest(ranks = 3)
  void aLongTaskOnTheRootKeepsNoRankWaiting(Communicator world, @TempDir Path folder) {
    List<Integer> inputs = IntStream.range(0, 40).boxed().toList();
    Path started = folder.resolve("started");
    Path finished = folder.resolve("finished");

    List<Integer> ranks =
        Distributed.map(
            world,
            MpiType.INT,
            MpiType.INT,
            inputs,
            _ -> {
              if (world.rank() == 0) {
                started.toFile().mkdir();
              }
              while (!Files.exists(world.rank() == 0 ? finished : started)) {
                LockSupport.parkNanos(1_000_000);
              }
              return world.rank();
            },
            0,
            (done, total) -> {
              if (done == total - 1) {
                finished.toFile().mkdir();
              }
            });

    if (world.rank() == 0) {
      assertThat(ranks).containsOnlyOnce(0).containsAll(inputs.subList(0, world.size()));
    }
  }

  /**
   * Quick tasks make the batches grow, and then a worker meets slow ones and gives the rest back.
   */
  @MpiTest(ranks = 2)
  @Tag("once")
  void eachTaskRunsOnceAlsoWhenBatchesAreGivenBack(Communicator world) {
    List<Integer> inputs = IntStream.range(0, 1000).boxed().toList();
    int[] calls = {0};

    List<Integer> results =
        Distributed.map(
            world,
            MpiType.INT,
            MpiType.INT,
            inputs,
            i -> {
              calls[0]++;
              LockSupport.parkNanos(world.rank() == 0 ? 500_000 : i % 97 == 0 ? 25_000_000 : 0);
              return i;
            },
            0);

    assertThat(results).isEqualTo(world.rank() == 0 ? inputs : List.of());
    assertThat(world.allGather(MpiType.INT, calls[0]).stream().mapToInt(n -> n).sum())
        .isEqualTo(1000);
  }

  @MpiTest
  @Tag("once")
  void nullsTravelWhereTheTypeAllowsThem(Communicator world) {
    MpiType<String> text = MpiType.STRING.nullable();
    List<String> mine = Arrays.asList("b", null);

    assertThat(Distributed.sparseExchange(world, text, Collections.singletonMap(1, null)))
        .hasSize(2 * world.rank());
    assertThat(Distributed.sort(world, text, mine, Comparator.nullsFirst(String::compareTo)))
        .isEqualTo(Collections.nCopies(2, world.rank() == 0 ? null : "b"));
    assertThat(Distributed.map(world, text, text, mine, s -> s == null ? "a" : null, 0))
        .isEqualTo(world.rank() == 0 ? Arrays.asList(null, "a") : List.of());
  }

  @MpiTest
  void theirDuplicateIsMadeOnceAndFreedWithItsCommunicator(Communicator world) {
    Distributed.sparseExchange(world, MpiType.INT, Map.of(0, 1));
    int handles = Handles.settled(world);
    Communicator kept;
    try (Communicator own = world.duplicate()) {
      for (int round = 0; round < 3; round++) {
        Distributed.sparseExchange(own, MpiType.INT, Map.of(0, 1));
        assertThat(Handles.settled(world)).isEqualTo(handles + 2);
      }
      kept = own.duplicateFor(DistributedTest.class, WireMode.DATATYPE);
      kept.close();
      kept.barrier();
    }

    assertThat(Handles.settled(world)).isEqualTo(handles);
    assertThatThrownBy(kept::barrier).hasMessageContaining("closed");
  }

  @Test
  @Tag("once")
  void theBarRedrawsOneLineAndEndsIt() {
    PrintStream error = System.err;
    ByteArrayOutputStream drawn = new ByteArrayOutputStream();
    System.setErr(new PrintStream(drawn, true, StandardCharsets.UTF_8));
    try {
      ProgressListener bar = ProgressListener.bar();
      for (int done = 1; done <= 3; done++) {
        bar.update(done, 3);
      }
    } finally {
      System.setErr(error);
    }

    assertThat(drawn.toString(StandardCharsets.UTF_8))
        .matches("(?s)\r\\[#{10}-{20}]  33% 1/3 [^\n]*\r\\[#{30}] 100% 3/3 +\n");
  }
}
