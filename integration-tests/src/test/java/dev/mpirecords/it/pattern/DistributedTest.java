package dev.mpirecords.it.pattern;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.pattern.ProgressListener;
import dev.mpirecords.type.MpiType;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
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
    int handles = OwnedHandle.liveCount();
    Communicator kept;
    try (Communicator own = world.duplicate()) {
      for (int round = 0; round < 3; round++) {
        Distributed.sparseExchange(own, MpiType.INT, Map.of(0, 1));
        assertThat(OwnedHandle.liveCount()).isEqualTo(handles + 2);
      }
      kept = own.duplicateFor(DistributedTest.class, WireMode.DATATYPE);
      kept.close();
      kept.barrier();
    }

    assertThat(OwnedHandle.liveCount()).isEqualTo(handles);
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
