package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Checks.rootOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Blocking collectives from virtual threads. */
interface ThreadCases {
  private static <T> Future<T> onVirtualThread(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.startVirtualThread(task);
    return task;
  }

  @OnOneToFourRanks
  default void aVirtualThreadsCollectivesMatchThoseOfPlatformThreads(Communicator world)
      throws Exception {
    Callable<List<String>> work =
        () -> {
          int[] values = {world.rank()};
          try (Communicator copy = world.duplicate()) {
            copy.barrier();
            copy.broadcast(MpiBuffer.of(values), rootOf(world));
            return copy.allGather(MpiType.STRING, world.rank() + " got " + values[0]);
          }
        };

    assertThat(world.rank() % 2 == 0 ? onVirtualThread(work).get() : work.call())
        .isEqualTo(listOf(world.size(), rank -> rank + " got " + rootOf(world)));
  }

  /** Rank 1 joins only after a message that needs a free carrier, and the emissary, on rank 0. */
  @MpiTest(ranks = 2)
  default void virtualThreadsInCollectivesLeaveTheirCarriersFree(Communicator world)
      throws Exception {
    int waiters = Runtime.getRuntime().availableProcessors() + 1;
    List<Communicator> copies =
        listOf(world.broadcast(MpiType.INT, waiters, 0), i -> world.duplicate());
    if (world.rank() == 0) {
      CountDownLatch started = new CountDownLatch(copies.size());
      List<Future<Integer>> results = new ArrayList<>();
      for (Communicator copy : copies) {
        results.add(
            onVirtualThread(
                () -> {
                  started.countDown();
                  return copy.broadcast(MpiType.INT, null, 1);
                }));
      }
      started.await();
      onVirtualThread(() -> world.sendReceive(MpiType.INT, 1, 1, 0, MpiType.INT, 1, 0)).get();
      for (int i = 0; i < copies.size(); i++) {
        assertThat(results.get(i).get()).isEqualTo(i);
      }
    } else {
      world.send(MpiType.INT, world.receive(MpiType.INT, 0, 0), 0, 0);
      for (int i = copies.size() - 1; i >= 0; i--) {
        copies.get(i).broadcast(MpiType.INT, i, 1);
      }
    }
    copies.forEach(Communicator::close);
  }

  @MpiTest(ranks = 2)
  default void anInterruptedVirtualThreadFinishesItsCollective(Communicator world)
      throws Exception {
    Future<Boolean> stillInterrupted =
        onVirtualThread(
            () -> {
              Thread.currentThread().interrupt();
              assertThat(world.allGather(MpiType.INT, world.rank())).containsExactly(0, 1);
              return Thread.interrupted();
            });

    assertThat(stillInterrupted.get()).isTrue();
  }
}
