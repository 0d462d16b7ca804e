package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

interface ValueForms {
  @MpiTest(ranks = {1, 2, 3, 4})
  default void everyValueFormCombinesFixedSizeValues(Communicator world) {
    for (Workload<?> work : Workload.FIXED_SIZE) {
      checkBlocking(world, work);
      checkAsyncForms(world, work);
    }
  }

  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent")
  record Histogram(@Length(500) long[] bins) {}

  @MpiTest(ranks = {1, 2})
  default void aLargeValueNeedsNoRoomOnARankThatGetsNoResult(Communicator world) {
    MpiType<Histogram> type = MpiType.of(Histogram.class);
    Histogram mine = new Histogram(new long[500]);
    mine.bins()[499] = 3;
    assertThat(world.reduce(type, mine, Op.sum(), 0).map(sum -> sum.bins()[499]))
        .isEqualTo(world.rank() == 0 ? Optional.of(3L * world.size()) : Optional.empty());
    assertThat(world.exclusiveScan(type, mine, Op.sum(), new Histogram(new long[500])).bins()[499])
        .isEqualTo(3L * world.rank());
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void variableSizeValuesAreCombinedInRankOrder(Communicator world) {
    checkBlocking(world, Workload.TEXTS);
    checkBlocking(
        world,
        Workload.ordered(
            AffineMpi.TYPE.list(),
            (a, b) -> Stream.concat(a.stream(), b.stream()).toList(),
            (rank, i) -> Workload.MAPS.elementsOf(rank, (rank + i) % 3 * 300)));
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void aFunctionMayChangeItsArgumentsWithoutTouchingTheCallersValue(Communicator world) {
    BinaryOperator<Map<String, Integer>> merge =
        (a, b) -> {
          b.forEach((word, count) -> a.merge(word, count, Integer::sum));
          b.clear();
          return a;
        };
    checkBlocking(
        world,
        new Workload<>(
            MpiType.mapOf(MpiType.STRING, MpiType.INT),
            Op.commutative(merge),
            (a, b) -> merge.apply(new HashMap<>(a), new HashMap<>(b)),
            (rank, i) -> rank == 1 ? Map.of() : Map.of("the", i + 1, "word" + rank, 1)));
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void builtInOpsCombineListsElementByElement(Communicator world) {
    // The lists for rank 0 are empty, and those for each later rank longer.
    checkBlocking(
        world,
        new Workload<>(
            ForceMpi.TYPE.list(),
            Op.sum(),
            (a, b) -> IntStream.range(0, a.size()).mapToObj(i -> a.get(i).plus(b.get(i))).toList(),
            (rank, i) -> Workload.FORCES.elementsOf(rank, i * 40)));
  }

  @MpiTest(ranks = {1, 3})
  default void builtInOpsCombineArraysElementByElement(Communicator world) {
    MpiType<int[]> type = MpiType.of(int[].class);
    int[] mine = {world.rank(), -world.rank()};
    assertThat(world.allReduce(type, mine, Op.max())).containsExactly(world.size() - 1, 0);
    assertThat(world.allReduce(type, new int[0], Op.max())).isEmpty();
  }

  @MpiTest(ranks = {2, 3})
  default void aWildcardReceiveDoesNotSeeTheMessagesOfAReduction(Communicator world) {
    Request<String> waiting =
        world.receiveAsync(MpiType.STRING, Communicator.ANY_SOURCE, Communicator.ANY_TAG);
    assertThat(world.allReduce(MpiType.STRING, "x", Op.of(String::concat)))
        .isEqualTo("x".repeat(world.size()));
    world.send(MpiType.STRING, "mine", (world.rank() + 1) % world.size(), 0);
    assertThat(waiting.await()).isEqualTo("mine");
  }

  private static <T> void checkBlocking(Communicator world, Workload<T> work) {
    int rank = world.rank();
    int size = world.size();
    T mine = work.of(rank, 1);
    T identity = work.of(9, 1);
    assertThat(world.allReduce(work.type(), mine, work.op())).isEqualTo(work.expected(size, 1));
    for (int root : new int[] {0, size - 1}) {
      assertThat(world.reduce(work.type(), mine, work.op(), root))
          .isEqualTo(rank == root ? Optional.of(work.expected(size, 1)) : Optional.empty());
    }
    assertThat(world.scan(work.type(), mine, work.op())).isEqualTo(work.expected(rank + 1, 1));
    assertThat(world.exclusiveScan(work.type(), mine, work.op(), identity))
        .isEqualTo(rank == 0 ? identity : work.expected(rank, 1));
    assertThat(world.reduceScatter(work.type(), work.elementsOf(rank, size), work.op()))
        .isEqualTo(work.expected(size, rank));
  }

  private static <T> void checkAsyncForms(Communicator world, Workload<T> work) {
    int rank = world.rank();
    int size = world.size();
    T mine = work.of(rank, 1);
    T identity = work.of(9, 1);
    List<Request<?>> underWay =
        List.of(
            world.allReduceAsync(work.type(), mine, work.op()),
            world.reduceAsync(work.type(), mine, work.op(), size - 1),
            world.scanAsync(work.type(), mine, work.op()),
            world.exclusiveScanAsync(work.type(), mine, work.op(), identity),
            world.reduceScatterAsync(work.type(), work.elementsOf(rank, size), work.op()));
    assertThat(Request.<Object>awaitAll(underWay))
        .as(work.toString())
        .containsExactly(
            work.expected(size, 1),
            rank == size - 1 ? Optional.of(work.expected(size, 1)) : Optional.empty(),
            work.expected(rank + 1, 1),
            rank == 0 ? identity : work.expected(rank, 1),
            work.expected(size, rank));
  }
}
