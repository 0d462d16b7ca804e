package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Handles;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

interface ConcurrentOps {
  @MpiTest
  default void freshFunctionsLeakNoHandles(Communicator world) {
    int before = 0;
    for (int i = 0; i < 60; i++) {
      long extra = i;
      Op<Long> op = Op.of((a, b) -> a + b + extra);
      assertThat(world.allReduce(MpiType.LONG, 1L, op)).isEqualTo(2 + extra);
      assertThat(
              world
                  .allReduceAsync(MpiType.INT, 1, Op.commutative((a, b) -> a + b + (int) extra))
                  .await())
          .isEqualTo(2 + i);
      assertThat(world.allReduce(MpiType.STRING, "x", Op.of((a, b) -> a + extra + b)))
          .isEqualTo("x" + i + "x");
      if (i == 0) {
        before = OwnedHandle.liveCount();
      }
    }
    assertThat(OwnedHandle.liveCount()).isEqualTo(before);
  }

  @MpiTest
  default void hundredsOfFunctionsUnderWayAreToldApartAndSurviveACollection(Communicator world) {
    List<Request<Long>> requests = new ArrayList<>();
    for (long i = 0; i < 200; i++) {
      long extra = i;
      requests.add(world.allReduceAsync(MpiType.LONG, 0L, Op.of((a, b) -> a + b + extra)));
    }
    System.gc();
    assertThat(Request.awaitAll(requests)).isEqualTo(LongStream.range(0, 200).boxed().toList());
  }

  @MpiTest
  default void threadsReduceWithTheirOwnFunctionsOnTheirOwnCommunicators(Communicator world)
      throws Exception {
    List<FutureTask<Void>> tasks = new ArrayList<>();
    for (int t = 0; t < 4; t++) {
      long extra = t;
      Communicator own = world.duplicate();
      Runnable work =
          () -> {
            try (own) {
              for (int i = 0; i < 5; i++) {
                assertThat(own.allReduce(MpiType.LONG, 1L, Op.of((a, b) -> a + b + extra)))
                    .isEqualTo(2 + extra);
                assertThat(own.allReduce(MpiType.STRING, "x", Op.of((a, b) -> a + extra + b)))
                    .isEqualTo("x" + extra + "x");
              }
            }
          };
      tasks.add(new FutureTask<>(work, null));
    }
    for (int t = 0; t < tasks.size(); t++) {
      (t % 2 == 0 ? Thread.ofPlatform() : Thread.ofVirtual()).start(tasks.get(t));
    }
    for (FutureTask<Void> task : tasks) {
      task.get();
    }
  }

  @MpiTest
  default void closingACommunicatorFreesItsCompanion(Communicator world) {
    int before = Handles.settled(world);
    try (Communicator own = world.duplicate()) {
      assertThat(own.allReduce(MpiType.STRING, "x", Op.of(String::concat))).isEqualTo("xx");
    }
    assertThat(Handles.settled(world)).isEqualTo(before);
  }

  @MpiTest
  default void theEmissaryHandsAFunctionToAnotherThread(Communicator world, @TempDir Path folder)
      throws Exception {
    Set<String> threads = ConcurrentHashMap.newKeySet();
    Op<Long> op =
        Op.of(
            (a, b) -> {
              threads.add(Thread.currentThread().getName());
              return a + b;
            });
    // Each rank is early once, and has left MPI before the other starts. So only its emissary can
    // find the other's operand. The signal is a file, since a message would take it back into MPI.
    for (int early = 0; early < 2; early++) {
      Path started = folder.resolve("started" + early);
      while (world.rank() != early && !Files.exists(started)) {
        Thread.sleep(1);
      }
      CompletableFuture<Long> sum = world.allReduceAsync(MpiType.LONG, 1L, op).toFuture();
      if (world.rank() == early) {
        Files.createFile(started);
      }
      assertThat(sum.get()).isEqualTo(2);
    }
    assertThat(threads).doesNotContain("mpi-emissary");
    boolean handedOver =
        threads.stream().anyMatch(name -> name.startsWith("mpi-records-collective"));
    assertThat(world.allReduce(MpiType.of(boolean.class), handedOver, Op.logicalOr())).isTrue();
  }
}
