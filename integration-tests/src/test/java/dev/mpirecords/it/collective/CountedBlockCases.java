package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Checks.rootOf;
import static dev.mpirecords.it.collective.Variant.UNTOUCHED;
import static dev.mpirecords.it.collective.Variant.block;
import static dev.mpirecords.it.collective.Variant.picture;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.type.MpiBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The buffer forms with a count for each rank. */
interface CountedBlockCases {
  /**
   * Blocks of 0, 1 or 2 times the variant's size. For blocking calls they lie in reverse order with
   * gaps between, and for async ones they follow each other.
   */
  private static Blocks uneven(Communicator world, Variant<?> v, IntUnaryOperator seed) {
    int size = world.size();
    Blocks blocks = Blocks.of(listOf(size, rank -> (seed.applyAsInt(rank) + 2) % 3 * v.count()));
    long[] reversed = new long[size];
    Arrays.setAll(reversed, rank -> 1 + (size - 1L - rank) * (2L * v.count() + 1));
    return v.async() ? blocks : blocks.at(reversed);
  }

  @OnOneToFourRanks
  default void gatherWithCountsPutsEachBlockInItsPlace(Communicator world) {
    Variant.all().forEach(v -> gather(world, v));
  }

  static <T> void gather(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = uneven(world, v, rank -> rank);
    int[] expected = picture(blocks, 2, (from, i) -> label(from, 0, i));
    MpiBuffer<T> send = v.holding(block(blocks.count(me), me, 0));
    MpiBuffer<T> receive = me == root ? v.roomFor(expected) : null;

    v.call(
        () -> world.gather(send, receive, me == root ? blocks : null, root),
        () -> world.gatherAsync(send, receive, me == root ? blocks : null, root));

    if (me == root) {
      v.assertHolds(receive, expected);
    }
  }

  @OnOneToFourRanks
  default void gatherWithCountsInPlaceKeepsTheBlockOfTheRoot(Communicator world) {
    Variant.all().forEach(v -> gatherInPlace(world, v));
  }

  static <T> void gatherInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = uneven(world, v, rank -> rank);
    int[] own = block(blocks.count(me), me, 0);
    MpiBuffer<T> buffer =
        v.holding(
            me == root
                ? picture(blocks, 0, (from, i) -> from == me ? label(me, 0, i) : UNTOUCHED)
                : own);

    v.call(
        () -> world.gatherInPlace(buffer, me == root ? blocks : null, root),
        () -> world.gatherInPlaceAsync(buffer, me == root ? blocks : null, root));

    v.assertHolds(buffer, me == root ? picture(blocks, 0, (from, i) -> label(from, 0, i)) : own);
  }

  @OnOneToFourRanks
  default void scatterWithCountsGivesEachRankItsBlock(Communicator world) {
    Variant.all().forEach(v -> scatter(world, v));
  }

  static <T> void scatter(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = uneven(world, v, rank -> rank);
    int[] expected = block(blocks.count(me), root, me);
    MpiBuffer<T> send =
        me == root ? v.holding(picture(blocks, 0, (to, i) -> label(me, to, i))) : null;
    MpiBuffer<T> receive = v.roomFor(expected);

    v.call(
        () -> world.scatter(send, me == root ? blocks : null, receive, root),
        () -> world.scatterAsync(send, me == root ? blocks : null, receive, root));

    v.assertHolds(receive, expected);
  }

  @OnOneToFourRanks
  default void scatterWithCountsInPlaceLeavesTheRootUnchanged(Communicator world) {
    Variant.all().forEach(v -> scatterInPlace(world, v));
  }

  static <T> void scatterInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = uneven(world, v, rank -> rank);
    int[] expected =
        me == root
            ? picture(blocks, 0, (to, i) -> label(me, to, i))
            : block(blocks.count(me), root, me);
    MpiBuffer<T> buffer = me == root ? v.holding(expected) : v.roomFor(expected);

    v.call(
        () -> world.scatterInPlace(buffer, blocks, root),
        () -> world.scatterInPlaceAsync(buffer, blocks, root));

    v.assertHolds(buffer, expected);
  }

  @OnOneToFourRanks
  default void allGatherWithCountsGivesEveryRankEveryBlock(Communicator world) {
    Variant.all().forEach(v -> allGather(world, v));
  }

  static <T> void allGather(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks blocks = uneven(world, v, rank -> rank);
    int[] expected = picture(blocks, 2, (from, i) -> label(from, 0, i));
    MpiBuffer<T> send = v.holding(block(blocks.count(me), me, 0));
    MpiBuffer<T> receive = v.roomFor(expected);

    v.call(
        () -> world.allGather(send, receive, blocks),
        () -> world.allGatherAsync(send, receive, blocks));

    v.assertHolds(receive, expected);
  }

  @OnOneToFourRanks
  default void allGatherWithCountsInPlaceFillsInTheOtherBlocks(Communicator world) {
    Variant.all().forEach(v -> allGatherInPlace(world, v));
  }

  static <T> void allGatherInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks blocks = uneven(world, v, rank -> rank);
    MpiBuffer<T> buffer =
        v.holding(picture(blocks, 0, (from, i) -> from == me ? label(me, 0, i) : UNTOUCHED));

    v.call(
        () -> world.allGatherInPlace(buffer, blocks),
        () -> world.allGatherInPlaceAsync(buffer, blocks));

    v.assertHolds(buffer, picture(blocks, 0, (from, i) -> label(from, 0, i)));
  }

  @OnOneToFourRanks
  default void allToAllWithCountsTransposesTheBlocks(Communicator world) {
    Variant.all().forEach(v -> allToAll(world, v));
  }

  static <T> void allToAll(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks sent = uneven(world, v, to -> me + 2 * to);
    Blocks received = uneven(world, v, from -> from + 2 * me);
    int[] expected = picture(received, 2, (from, i) -> label(from, me, i));
    MpiBuffer<T> send = v.holding(picture(sent, 0, (to, i) -> label(me, to, i)));
    MpiBuffer<T> receive = v.roomFor(expected);

    v.call(
        () -> world.allToAll(send, sent, receive, received),
        () -> world.allToAllAsync(send, sent, receive, received));

    v.assertHolds(receive, expected);
  }

  @OnOneToFourRanks
  default void allToAllWithCountsInPlaceTransposesTheBlocks(Communicator world) {
    Variant.all().forEach(v -> allToAllInPlace(world, v));
  }

  static <T> void allToAllInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks blocks = uneven(world, v, peer -> me + peer);
    MpiBuffer<T> buffer = v.holding(picture(blocks, 0, (to, i) -> label(me, to, i)));

    v.call(
        () -> world.allToAllInPlace(buffer, blocks),
        () -> world.allToAllInPlaceAsync(buffer, blocks));

    v.assertHolds(buffer, picture(blocks, 0, (from, i) -> label(from, me, i)));
  }
}
