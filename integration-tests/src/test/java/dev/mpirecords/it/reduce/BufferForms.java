package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.List;

interface BufferForms {
  @MpiTest(ranks = {1, 2, 3, 4})
  default void everyBufferFormCombinesWithEveryKindOfOp(Communicator world) {
    for (BufferVerb verb : BufferVerb.values()) {
      for (Workload<?> work : Workload.FIXED_SIZE) {
        verb.checkEveryForm(world, work, 3, world.size() - 1);
      }
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void emptyBuffersReduceToNothing(Communicator world) {
    for (BufferVerb verb : BufferVerb.values()) {
      verb.checkEveryForm(world, Workload.SUMS, 0, world.size() / 2);
      verb.checkEveryForm(world, Workload.MAPS, 0, world.size() / 2);
    }
  }

  @MpiTest(ranks = {2, 4})
  default void theAlgorithmsForLargeBuffersGiveTheSameResults(Communicator world) {
    for (BufferVerb verb : BufferVerb.values()) {
      for (Workload<?> work : List.of(Workload.SUMS, Workload.STATS, Workload.MAPS)) {
        verb.checkEveryForm(world, work, 801, 1);
      }
    }
  }

  @MpiTest(ranks = {2, 4})
  default void equalCountsKeepRankOrderOnAPaddedType(Communicator world) {
    long[] counts = new long[world.size()];
    Arrays.fill(counts, 3);
    Workload<Affine> work = Workload.MAPS;
    try (MpiBuffer<Affine> buffer =
        work.bufferOf(work.elementsOf(world.rank(), 3 * world.size()))) {
      world.reduceScatterInPlace(buffer, Blocks.of(counts), work.op());
      assertThat(Workload.contents(buffer.slice(0, 3)))
          .isEqualTo(work.expected(world.size(), 3 * world.rank(), 3));
    }
  }

  @MpiTest(ranks = {1, 3})
  default void heapArraysAreReducedAndWrittenBack(Communicator world) {
    long size = world.size();
    long[] values = {1, world.rank()};
    long[] sums = {-1, -1, -1};
    world.allReduce(MpiBuffer.of(values), MpiBuffer.of(sums), Op.sum());
    assertThat(sums).containsExactly(size, size * (size - 1) / 2, -1);

    world.allReduceInPlaceAsync(MpiBuffer.of(values), Op.max()).await();
    assertThat(values).containsExactly(1, size - 1);

    int[] offsets = {7, 10};
    world.exclusiveScanInPlace(MpiBuffer.of(offsets), Op.of(Integer::sum));
    assertThat(offsets[1]).isEqualTo(10 * Math.max(world.rank(), 1));
  }

  @MpiTest
  default void onlyTheRootNeedsABufferToReceiveInto(Communicator world) {
    int[] sum = {0};
    MpiBuffer<Integer> receive = world.rank() == 1 ? MpiBuffer.of(sum) : null;
    world.reduce(MpiBuffer.of(new int[] {21}), receive, Op.sum(), 1);
    assertThat(sum).containsExactly(world.rank() == 1 ? 42 : 0);
  }

  @MpiTest
  default void theTwoBuffersMayOverlap(Communicator world) {
    try (MpiBuffer<Double> all = Workload.SUMS.bufferOf(List.of(1.0, 2.0, 3.0, 4.0))) {
      world.allReduce(all.slice(0, 3), all.slice(1, 3), Op.sum());
      assertThat(Workload.contents(all)).containsExactly(1.0, 2.0, 4.0, 6.0);
      world.allReduce(all, all, Op.sum());
      assertThat(Workload.contents(all)).containsExactly(2.0, 4.0, 8.0, 12.0);
    }
  }
}
