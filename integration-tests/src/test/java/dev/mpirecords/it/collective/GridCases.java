package dev.mpirecords.it.collective;

import static dev.mpirecords.Communicator.PROC_NULL;
import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Variant.UNTOUCHED;
import static dev.mpirecords.it.collective.Variant.block;
import static dev.mpirecords.it.collective.Variant.picture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Cartesian grids and the exchange with their neighbours. */
interface GridCases {
  @MpiTest(ranks = 4)
  default void aGridNumbersItsRanksRowByRow(Communicator world) {
    int me = world.rank();
    try (CartesianGrid grid = world.cartesian(new int[2], new boolean[] {false, true});
        CartesianGrid row = grid.subgrid(false, true)) {
      assertThat(grid.dimensions()).containsExactly(2, 2);
      assertThat(grid.coordinates()).containsExactly(me / 2, me % 2);
      assertThat(grid.coordinatesOf(2)).containsExactly(1, 0);
      assertThat(grid.rankAt(1, -1)).isEqualTo(3);
      assertThat(grid.rankAt(2, 0)).isEqualTo(PROC_NULL);
      assertThat(grid.neighbors())
          .containsExactly(
              me < 2 ? PROC_NULL : me - 2, me < 2 ? me + 2 : PROC_NULL, me ^ 1, me ^ 1);
      assertThat(row.dimensions()).containsExactly(2);
      assertThat(row.periodic()).containsExactly(true);
      assertThat(row.communicator().allGather(MpiType.INT, me)).containsExactly(me & 2, me | 1);
      assertRefused(() -> grid.shift(2, 1), "no dimension 2");
      assertRefused(() -> grid.coordinatesOf(4), "no rank 4");
      assertRefused(() -> grid.rankAt(1), "1 coordinates");
      assertRefused(() -> grid.neighborAllToAll(MpiType.INT, List.of(1)), "4 neighbors");
      grid.communicator().barrier();
    }
  }

  @OnOneToFourRanks
  default void aShiftGivesProcNullAtEdgesAndWrapsAroundOtherwise(Communicator world) {
    int me = world.rank();
    int size = world.size();
    assertRefused(
        () -> world.cartesian(new int[] {5, 0}, new boolean[2]), "[5, 0]", size + " ranks");
    assertRefused(() -> world.cartesian(new int[] {-1}, new boolean[1]), "[-1]");
    assertRefused(() -> world.cartesian(new int[2], new boolean[1]), "1 periodic flags");
    try (CartesianGrid line = world.cartesian(new int[1], new boolean[] {false});
        CartesianGrid ring = world.cartesian(new int[1], new boolean[] {true})) {
      CartesianGrid.Shift shift = line.shift(0, 1);
      int[] received = {-5};
      line.communicator()
          .sendReceive(
              MpiBuffer.of(new int[] {me}),
              shift.destination(),
              0,
              MpiBuffer.of(received),
              shift.source(),
              0);

      assertThat(shift)
          .isEqualTo(
              new CartesianGrid.Shift(
                  me == 0 ? PROC_NULL : me - 1, me == size - 1 ? PROC_NULL : me + 1));
      assertThat(received).containsExactly(me == 0 ? -5 : me - 1);
      assertThat(ring.shift(0, -5))
          .isEqualTo(new CartesianGrid.Shift((me + 5) % size, Math.floorMod(me - 5, size)));
    }
  }

  /**
   * The grid has edges along dimension 0. Along the periodic ones, of length 1 to 3, both
   * neighbours may be one rank, which must still get each block on the right side.
   */
  @OnOneToFourRanks
  default void neighborsGetTheirBlocksFromTheOppositeSide(Communicator world) {
    int[] dimensions = {world.size() == 4 ? 2 : 1, 0, 1};
    try (CartesianGrid grid = world.cartesian(dimensions, new boolean[] {false, true, true})) {
      exchangeValues(grid, GrainMpi.TYPE, Grain::of);
      exchangeValues(
          grid, MpiType.STRING, label -> String.valueOf(label).repeat(label / 100_000 % 7));
      int me = world.rank();
      assertThat(grid.neighborAllGatherAsync(MpiType.INT, label(me, 0, 0)).await())
          .isEqualTo(fromNeighbors(grid, (from, side) -> label(from, 0, 0)));
      assertThat(
              grid.neighborAllToAllAsync(MpiType.INT, listOf(6, side -> label(me, side, 0)))
                  .await())
          .isEqualTo(fromNeighbors(grid, (from, side) -> label(from, side, 0)));
      for (Variant<?> variant : Variant.all()) {
        exchangeEqualBlocks(grid, variant);
        exchangeCountedBlocks(grid, variant);
      }
    }
  }

  /** What each neighbour has for the side on which this rank lies. */
  private static <T> List<Optional<T>> fromNeighbors(
      CartesianGrid grid, ValueCases.Values<T> values) {
    List<Integer> ranks = grid.neighbors();
    return listOf(
        6,
        side ->
            ranks.get(side) == PROC_NULL
                ? Optional.empty()
                : Optional.of(values.of(ranks.get(side), side ^ 1)));
  }

  private static <T> void exchangeValues(CartesianGrid grid, MpiType<T> type, IntFunction<T> of) {
    int me = grid.communicator().rank();
    assertThat(grid.neighborAllGather(type, of.apply(label(me, 0, 0))))
        .isEqualTo(fromNeighbors(grid, (from, side) -> of.apply(label(from, 0, 0))));
    assertThat(grid.neighborAllToAll(type, listOf(6, side -> of.apply(label(me, side, 0)))))
        .isEqualTo(fromNeighbors(grid, (from, side) -> of.apply(label(from, side, 0))));
  }

  static int[] arriving(CartesianGrid grid, Blocks blocks, boolean ownBlockPerSide) {
    List<Integer> ranks = grid.neighbors();
    return picture(
        blocks,
        1,
        (side, i) ->
            ranks.get(side) == PROC_NULL
                ? UNTOUCHED
                : label(ranks.get(side), ownBlockPerSide ? side ^ 1 : 0, i));
  }

  private static <T> void exchangeEqualBlocks(CartesianGrid grid, Variant<T> v) {
    int me = grid.communicator().rank();
    Blocks blocks = Blocks.even(6L * v.count(), 6);
    MpiBuffer<T> one = v.holding(block(v.count(), me, 0));
    MpiBuffer<T> each = v.holding(picture(blocks, 0, (side, i) -> label(me, side, i)));
    MpiBuffer<T> receive = v.roomFor(arriving(grid, blocks, false));

    v.call(
        () -> grid.neighborAllGather(one, receive),
        () -> grid.neighborAllGatherAsync(one, receive));
    v.assertHolds(receive, arriving(grid, blocks, false));
    v.call(
        () -> grid.neighborAllToAll(each, receive),
        () -> grid.neighborAllToAllAsync(each, receive));
    v.assertHolds(receive, arriving(grid, blocks, true));
  }

  private static <T> void exchangeCountedBlocks(CartesianGrid grid, Variant<T> v) {
    int me = grid.communicator().rank();
    List<Integer> ranks = grid.neighbors();
    Blocks byRank = Blocks.of(listOf(6, side -> Math.abs(ranks.get(side) - 1) * v.count()));
    MpiBuffer<T> one = v.holding(block((long) Math.abs(me - 1) * v.count(), me, 0));
    MpiBuffer<T> gathered = v.roomFor(arriving(grid, byRank, false));
    v.call(
        () -> grid.neighborAllGather(one, gathered, byRank),
        () -> grid.neighborAllGatherAsync(one, gathered, byRank));
    v.assertHolds(gathered, arriving(grid, byRank, false));

    Blocks sent = Blocks.of(listOf(6, side -> side % 3 * v.count()));
    Blocks received = Blocks.of(listOf(6, side -> (side ^ 1) % 3 * v.count()));
    MpiBuffer<T> each = v.holding(picture(sent, 0, (side, i) -> label(me, side, i)));
    MpiBuffer<T> receive = v.roomFor(arriving(grid, received, true));
    v.call(
        () -> grid.neighborAllToAll(each, sent, receive, received),
        () -> grid.neighborAllToAllAsync(each, sent, receive, received));
    v.assertHolds(receive, arriving(grid, received, true));
  }
}
