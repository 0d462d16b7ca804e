package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Checks.rootOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/** The value forms, for each way in which a value travels. */
interface ValueCases {
  /** One fixed-size value that is larger than a transport fragment. */
  @MpiSerializable
  record Heap(byte mark, @Length(Grain.MANY) List<Grain> grains) {}

  @MpiSerializable
  record Note(String text, List<Grain> grains, Optional<String> reply) {}

  @MpiSerializable
  record Nothing() {}

  /** Makes the value that one rank sends to another. */
  interface Values<T> {
    T of(int from, int to);
  }

  static <T> void checkEveryVerb(Communicator world, MpiType<T> type, Values<T> values) {
    int me = world.rank();
    int size = world.size();
    int root = rootOf(world);
    List<T> fromMe = listOf(size, to -> values.of(me, to));
    List<T> firsts = listOf(size, from -> values.of(from, 0));

    assertThat(world.broadcast(type, me == root ? values.of(me, 0) : null, root))
        .isEqualTo(values.of(root, 0));
    assertThat(world.gather(type, values.of(me, 0), root))
        .isEqualTo(me == root ? firsts : List.of());
    assertThat(world.allGather(type, values.of(me, 0))).isEqualTo(firsts);
    assertThat(world.scatter(type, me == root ? fromMe : null, root))
        .isEqualTo(values.of(root, me));
    assertThat(world.allToAll(type, fromMe)).isEqualTo(listOf(size, from -> values.of(from, me)));
  }

  private static Heap heap(int from, int to) {
    return new Heap((byte) from, listOf(Grain.MANY, i -> Grain.of(label(from, to, i))));
  }

  @OnOneToFourRanks
  default void primitivesReachTheRightRanks(Communicator world) {
    checkEveryVerb(world, MpiType.INT, (from, to) -> label(from, to, 0));
  }

  @OnOneToFourRanks
  default void recordsReachTheRightRanks(Communicator world) {
    checkEveryVerb(world, GrainMpi.TYPE, (from, to) -> Grain.of(label(from, to, 0)));
  }

  @OnOneToFourRanks
  default void largeFixedSizeRecordsReachTheRightRanks(Communicator world) {
    checkEveryVerb(world, MpiType.of(Heap.class), ValueCases::heap);
  }

  @OnOneToFourRanks
  default void listsOfUnevenLengthReachTheRightRanks(Communicator world) {
    int[] lengths = {0, 3, 5000, 1, 64};
    checkEveryVerb(
        world,
        GrainMpi.TYPE.list(),
        (from, to) -> listOf(lengths[(from + to) % 5], i -> Grain.of(label(from, to, i))));
  }

  @OnOneToFourRanks
  default void listsThatAreAllEmptyArriveEmpty(Communicator world) {
    checkEveryVerb(world, MpiType.DOUBLE.list(), (from, to) -> List.of());
  }

  @OnOneToFourRanks
  default void variableSizeRecordsReachTheRightRanks(Communicator world) {
    checkEveryVerb(
        world,
        MpiType.of(Note.class),
        (from, to) ->
            new Note(
                "größe".repeat(from * 40),
                listOf(to, i -> Grain.of(label(from, to, i))),
                from == to ? Optional.empty() : Optional.of("to " + to)));
  }

  @OnOneToFourRanks
  default void emptyRecordsReachTheRightRanks(Communicator world) {
    checkEveryVerb(world, MpiType.of(Nothing.class), (from, to) -> new Nothing());
  }

  @OnOneToFourRanks
  default void primitiveArraysKeepTheirLengths(Communicator world) {
    long[] mine = LongStream.range(0, world.rank()).toArray();

    assertThat(world.allGather(MpiType.of(long[].class), mine))
        .containsExactlyElementsOf(listOf(world.size(), r -> LongStream.range(0, r).toArray()));
  }

  @OnOneToFourRanks
  default void asyncFormsRunTogetherAndEndInAnyOrder(Communicator world) {
    int me = world.rank();
    int size = world.size();
    int root = rootOf(world);
    MpiType<Heap> type = MpiType.of(Heap.class);
    List<Heap> fromMe = listOf(size, to -> heap(me, to));
    List<Heap> firsts = listOf(size, from -> heap(from, 0));

    Request<Void> barrier = world.barrierAsync();
    Request<Heap> broadcast = world.broadcastAsync(type, me == root ? heap(me, 0) : null, root);
    Request<List<Heap>> gather = world.gatherAsync(type, heap(me, 0), root);
    Request<List<Heap>> allGather = world.allGatherAsync(type, heap(me, 0));
    Request<Heap> scatter = world.scatterAsync(type, me == root ? fromMe : null, root);
    Request<List<Heap>> allToAll = world.allToAllAsync(type, fromMe);

    assertThat(barrier.cancel()).isFalse();
    assertThat(allToAll.await()).isEqualTo(listOf(size, from -> heap(from, me)));
    assertThat(scatter.toFuture().join()).isEqualTo(heap(root, me));
    assertThat(allGather.await()).isEqualTo(firsts);
    assertThat(gather.await()).isEqualTo(me == root ? firsts : List.of());
    assertThat(broadcast.await()).isEqualTo(heap(root, 0));
    barrier.await();
  }

  @OnOneToFourRanks
  default void noRankLeavesABarrierBeforeTheLastHasCome(Communicator world, @TempDir Path shared)
      throws Exception {
    if (world.rank() == rootOf(world)) {
      Thread.sleep(50);
      Files.createFile(shared.resolve("arrived"));
    }
    world.barrier();

    assertThat(shared.resolve("arrived")).exists();
  }

  @MpiTest(ranks = 2)
  default void anAsyncBarrierIsPendingUntilTheOtherRankStartsIt(Communicator world) {
    if (world.rank() == 0) {
      Request<Void> barrier = world.barrierAsync();
      assertThat(barrier.test()).isFalse();
      world.send(MpiType.INT, 0, 1, 0);
      barrier.await();
    } else {
      world.receive(MpiType.INT, 0, 0);
      world.barrierAsync().await();
    }
  }

  @MpiTest(ranks = 2)
  default void aListOfAnotherElementTypeIsAMismatch(Communicator world) {
    if (world.rank() == 0) {
      world.broadcast(MpiType.INT.list(), List.of(1, 2), 0);
    } else {
      assertThatThrownBy(() -> world.broadcast(MpiType.LONG.list(), null, 0))
          .isInstanceOf(MpiMismatchException.class)
          .hasMessageContaining("2 elements in 8 bytes from rank 0");
    }
  }
}
