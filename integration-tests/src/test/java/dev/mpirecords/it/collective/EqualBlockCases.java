package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.rootOf;
import static dev.mpirecords.it.collective.Variant.UNTOUCHED;
import static dev.mpirecords.it.collective.Variant.block;
import static dev.mpirecords.it.collective.Variant.picture;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.type.MpiBuffer;
import java.util.Collections;

/** The buffer forms whose blocks are all of one size. */
interface EqualBlockCases {
  private static Blocks equalBlocks(Communicator world, Variant<?> v) {
    return Blocks.of(Collections.nCopies(world.size(), v.count()));
  }

  @OnOneToFourRanks
  default void broadcastCopiesTheBufferOfTheRoot(Communicator world) {
    Variant.all().forEach(v -> broadcast(world, v));
  }

  static <T> void broadcast(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    int[] expected = block(v.count(), root, 0);
    MpiBuffer<T> buffer = me == root ? v.holding(expected) : v.roomFor(expected);

    v.call(() -> world.broadcast(buffer, root), () -> world.broadcastAsync(buffer, root));

    v.assertHolds(buffer, expected);
  }

  @OnOneToFourRanks
  default void gatherPutsEachBlockInItsPlace(Communicator world) {
    Variant.all().forEach(v -> gather(world, v));
  }

  static <T> void gather(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = equalBlocks(world, v);
    int[] expected = picture(blocks, 2, (from, i) -> label(from, 0, i));
    MpiBuffer<T> send = v.holding(block(blocks.count(me), me, 0));
    MpiBuffer<T> receive = me == root ? v.roomFor(expected) : null;

    v.call(() -> world.gather(send, receive, root), () -> world.gatherAsync(send, receive, root));

    if (me == root) {
      v.assertHolds(receive, expected);
    }
  }

  @OnOneToFourRanks
  default void gatherInPlaceKeepsTheBlockOfTheRoot(Communicator world) {
    Variant.all().forEach(v -> gatherInPlace(world, v));
  }

  static <T> void gatherInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = equalBlocks(world, v);
    int[] own = block(blocks.count(me), me, 0);
    MpiBuffer<T> buffer =
        v.holding(
            me == root
                ? picture(blocks, 0, (from, i) -> from == me ? label(me, 0, i) : UNTOUCHED)
                : own);

    v.call(() -> world.gatherInPlace(buffer, root), () -> world.gatherInPlaceAsync(buffer, root));

    v.assertHolds(buffer, me == root ? picture(blocks, 0, (from, i) -> label(from, 0, i)) : own);
  }

  @OnOneToFourRanks
  default void scatterGivesEachRankItsBlock(Communicator world) {
    Variant.all().forEach(v -> scatter(world, v));
  }

  static <T> void scatter(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = equalBlocks(world, v);
    int[] expected = block(blocks.count(me), root, me);
    MpiBuffer<T> send =
        me == root ? v.holding(picture(blocks, 0, (to, i) -> label(me, to, i))) : null;
    MpiBuffer<T> receive = v.roomFor(expected);

    v.call(() -> world.scatter(send, receive, root), () -> world.scatterAsync(send, receive, root));

    v.assertHolds(receive, expected);
  }

  @OnOneToFourRanks
  default void scatterInPlaceLeavesTheRootUnchanged(Communicator world) {
    Variant.all().forEach(v -> scatterInPlace(world, v));
  }

  static <T> void scatterInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    int root = rootOf(world);
    Blocks blocks = equalBlocks(world, v);
    int[] expected =
        me == root
            ? picture(blocks, 0, (to, i) -> label(me, to, i))
            : block(blocks.count(me), root, me);
    MpiBuffer<T> buffer = me == root ? v.holding(expected) : v.roomFor(expected);

    v.call(() -> world.scatterInPlace(buffer, root), () -> world.scatterInPlaceAsync(buffer, root));

    v.assertHolds(buffer, expected);
  }

  @OnOneToFourRanks
  default void allGatherGivesEveryRankEveryBlock(Communicator world) {
    Variant.all().forEach(v -> allGather(world, v));
  }

  static <T> void allGather(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks blocks = equalBlocks(world, v);
    int[] expected = picture(blocks, 2, (from, i) -> label(from, 0, i));
    MpiBuffer<T> send = v.holding(block(blocks.count(me), me, 0));
    MpiBuffer<T> receive = v.roomFor(expected);

    v.call(() -> world.allGather(send, receive), () -> world.allGatherAsync(send, receive));

    v.assertHolds(receive, expected);
  }

  @OnOneToFourRanks
  default void allGatherInPlaceFillsInTheOtherBlocks(Communicator world) {
    Variant.all().forEach(v -> allGatherInPlace(world, v));
  }

  static <T> void allGatherInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks blocks = equalBlocks(world, v);
    MpiBuffer<T> buffer =
        v.holding(picture(blocks, 0, (from, i) -> from == me ? label(me, 0, i) : UNTOUCHED));

    v.call(() -> world.allGatherInPlace(buffer), () -> world.allGatherInPlaceAsync(buffer));

    v.assertHolds(buffer, picture(blocks, 0, (from, i) -> label(from, 0, i)));
  }

  @OnOneToFourRanks
  default void allToAllTransposesTheBlocks(Communicator world) {
    Variant.all().forEach(v -> allToAll(world, v));
  }

  static <T> void allToAll(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks sent = equalBlocks(world, v);
    Blocks received = equalBlocks(world, v);
    int[] expected = picture(received, 2, (from, i) -> label(from, me, i));
    MpiBuffer<T> send = v.holding(picture(sent, 0, (to, i) -> label(me, to, i)));
    MpiBuffer<T> receive = v.roomFor(expected);

    v.call(() -> world.allToAll(send, receive), () -> world.allToAllAsync(send, receive));

    v.assertHolds(receive, expected);
  }

  @OnOneToFourRanks
  default void allToAllInPlaceTransposesTheBlocks(Communicator world) {
    Variant.all().forEach(v -> allToAllInPlace(world, v));
  }

  static <T> void allToAllInPlace(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks blocks = equalBlocks(world, v);
    MpiBuffer<T> buffer = v.holding(picture(blocks, 0, (to, i) -> label(me, to, i)));

    v.call(() -> world.allToAllInPlace(buffer), () -> world.allToAllInPlaceAsync(buffer));

    v.assertHolds(buffer, picture(blocks, 0, (from, i) -> label(from, me, i)));
  }
}
