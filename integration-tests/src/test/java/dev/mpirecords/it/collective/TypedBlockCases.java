package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Variant.block;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The all-to-all with a buffer or an overlay for each peer. */
interface TypedBlockCases {
  /** Three rows and five columns, so that on four ranks one has no row. */
  @OnOneToFourRanks
  default void subarraysTurnRowsIntoColumns(Communicator world) {
    for (Variant<?> variant : Variant.all()) {
      turnRowsIntoColumns(world, variant);
    }
  }

  static <T> void turnRowsIntoColumns(Communicator world, Variant<T> v) {
    int me = world.rank();
    Blocks rows = Blocks.even(3, world.size());
    Blocks columns = Blocks.even(5, world.size());
    int[] wide = {(int) rows.count(me), 5};
    int[] tall = {3, (int) columns.count(me)};
    int[] mine = new int[wide[0] * 5];
    int[] expected = new int[3 * tall[1]];
    Arrays.setAll(mine, i -> 100 + (int) rows.offset(me) * 5 + i);
    Arrays.setAll(expected, i -> 100 + i / tall[1] * 5 + (int) columns.offset(me) + i % tall[1]);
    MpiBuffer<T> from = v.holding(mine);
    MpiBuffer<T> to = v.roomFor(expected);
    Datatype cell = Datatype.of(from.type());
    List<Datatype> boxes = new ArrayList<>();
    List<MpiData> send = new ArrayList<>();
    List<MpiData> receive = new ArrayList<>();
    for (int peer = 0; peer < world.size(); peer++) {
      int[] out = {wide[0], (int) columns.count(peer)};
      int[] in = {(int) rows.count(peer), tall[1]};
      boxes.add(cell.subarray(wide, out, new int[] {0, (int) columns.offset(peer)}));
      send.add(boxes.getLast().over(from));
      boxes.add(cell.subarray(tall, in, new int[] {(int) rows.offset(peer), 0}));
      receive.add(boxes.getLast().over(to));
    }
    v.call(() -> world.allToAll(send, receive), () -> world.allToAllAsync(send, receive));
    boxes.forEach(Datatype::close);
    v.assertHolds(to, expected);
  }

  @OnOneToFourRanks
  default void eachPeersBlockMayLieInABufferOfItsOwn(Communicator world) {
    for (Variant<?> variant : Variant.all()) {
      exchangeSeparateBuffers(world, variant);
    }
  }

  private static <T> void exchangeSeparateBuffers(Communicator world, Variant<T> v) {
    int me = world.rank();
    List<int[]> expected =
        listOf(world.size(), from -> block((from + 2L * me + 1) % 3 * v.count(), from, me));
    List<MpiBuffer<T>> send =
        listOf(world.size(), to -> v.holding(block((me + 2L * to + 1) % 3 * v.count(), me, to)));
    List<MpiBuffer<T>> receive =
        expected.stream().map(labels -> labels.length == 0 ? null : v.roomFor(labels)).toList();
    v.call(() -> world.allToAll(send, receive), () -> world.allToAllAsync(send, receive));
    for (int from = 0; from < world.size(); from++) {
      if (receive.get(from) != null) {
        v.assertHolds(receive.get(from), expected.get(from));
      }
    }
  }

  /** Memory this large is mapped on its own, usually more than 2^31 bytes from small blocks. */
  @MpiTest
  default void blocksMayDifferInTypeAndLieFarApart(Communicator world) {
    int me = world.rank();
    try (MpiBuffer<Double> large = MpiType.DOUBLE.allocate(5_000_000);
        MpiBuffer<Integer> small = MpiType.INT.allocate(2)) {
      large.setDouble(0, me + 0.5);
      small.setInt(0, me + 10);
      List<MpiData> send = Arrays.asList(large.slice(0, 1), small.slice(0, 1));
      List<MpiData> receive = Arrays.asList(large.slice(1, 1), small.slice(1, 1));
      world.allToAll(me == 0 ? send : send.reversed(), me == 0 ? receive : receive.reversed());

      assertThat(large.getDouble(1)).isEqualTo(me + 0.5);
      assertThat(small.getInt(1)).isEqualTo(11 - me);
    }
  }

  @MpiTest
  default void overlaysOfOneBufferAreSentAndReceivedInOneCall(Communicator world) {
    int me = world.rank();
    MpiBuffer<Integer> both = Buffers.of(MpiType.INT, 4, false);
    both.set(0, label(me, 0, 0));
    both.set(1, label(me, 1, 0));
    List<Datatype> cells =
        listOf(4, cell -> Datatype.of(MpiType.INT).indexedBlock(1, new int[] {cell}));
    List<MpiData> overlays = cells.stream().map(cell -> cell.over(both)).toList();
    world.allToAllAsync(overlays.subList(0, 2), overlays.subList(2, 4)).await();
    cells.forEach(Datatype::close);

    assertThat(listOf(4, both::get))
        .containsExactly(label(me, 0, 0), label(me, 1, 0), label(0, me, 0), label(1, me, 0));
  }

  @MpiTest
  default void blocksThatCannotBeExchangedAreRefused(Communicator world) {
    for (boolean onHeap : new boolean[] {false, true}) {
      MpiBuffer<Integer> all = Buffers.of(MpiType.INT, 4, onHeap);
      List<MpiBuffer<Integer>> cells = listOf(4, cell -> all.slice(cell, 1));
      List<MpiBuffer<Integer>> send = cells.subList(0, 2);
      assertRefused(() -> world.allToAll(send, cells), "receive has 4 blocks for 2 ranks");
      assertRefused(() -> world.allToAll(send, cells.subList(1, 3)), "overlaps");
      assertRefused(() -> world.allToAll(send, Collections.nCopies(2, cells.get(3))), "overlaps");
      assertRefused(() -> world.allToAll(send, Arrays.asList(null, null)), "itself 4 bytes");
    }
    world.barrier();
  }

  @MpiTest(ranks = 1)
  default void anEmptySubarrayCoversNothingAndSpansItsArray() {
    Datatype ints = Datatype.of(MpiType.INT);
    try (Datatype empty = ints.subarray(new int[] {3, 5}, new int[] {0, 2}, new int[] {3, 1});
        Datatype ofNothing = ints.subarray(new int[] {0, 5}, new int[] {0, 5}, new int[2])) {
      assertThat(List.of(empty.size(), empty.lowerBound(), empty.extent()))
          .containsExactly(0L, 0L, 60L);
      assertThat(List.of(ofNothing.size(), ofNothing.extent())).containsExactly(0L, 0L);
    }
    int[] huge = {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE};
    assertRefused(() -> ints.subarray(huge, new int[3], new int[3]), "2^62");
    assertRefused(() -> ints.subarray(new int[] {2}, new int[] {-1}, new int[1]), "subsize -1");
    assertRefused(() -> ints.subarray(new int[] {2}, new int[1], new int[] {3}), "start is 3");
  }
}
