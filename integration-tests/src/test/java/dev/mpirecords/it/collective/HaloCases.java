package dev.mpirecords.it.collective;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static dev.mpirecords.it.collective.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The exchange of ghost cells, against a global array whose cells are numbered. */
interface HaloCases {
  /** A rank's part of the array. The lengths are by dimension and coordinate. */
  @SuppressWarnings("ArrayRecordComponent")
  record Tile(CartesianGrid grid, int[][] lengths, int width) {
    int[] shape(int margin) {
      int[] place = grid.coordinates();
      return IntStream.range(0, place.length).map(d -> lengths[d][place[d]] + margin).toArray();
    }

    /** The number of each cell in the array, or where it has none, one of this rank's own. */
    int[] numbers(int round, boolean withGhosts) {
      int[] place = grid.coordinates();
      boolean[] periodic = grid.periodic();
      int[] sides = shape(2 * width);
      int[] first = new int[sides.length];
      int[] total = new int[sides.length];
      Arrays.setAll(first, d -> Arrays.stream(lengths[d], 0, place[d]).sum());
      Arrays.setAll(total, d -> Arrays.stream(lengths[d]).sum());
      int[] numbers = new int[Arrays.stream(sides).reduce(1, (a, b) -> a * b)];
      for (int cell = 0; cell < numbers.length; cell++) {
        int number = round;
        boolean known = true;
        for (int d = sides.length - 1, rest = cell; d >= 0; rest /= sides[d--]) {
          int local = rest % sides[d] - width;
          int global = first[d] + local;
          global = periodic[d] && total[d] > 0 ? Math.floorMod(global, total[d]) : global;
          known &= global >= 0 && global < total[d];
          known &= withGhosts || (local >= 0 && local < lengths[d][place[d]]);
          number = number * total[d] + global;
        }
        numbers[cell] = known ? number : -1 - grid.communicator().rank() - 4 * cell;
      }
      return numbers;
    }

    <T> void check(IntFunction<MpiBuffer<T>> memory, IntFunction<T> cell, boolean ghostsInShape) {
      try (MpiBuffer<T> field = memory.apply(numbers(0, false).length);
          PersistentRequest<?> halo =
              grid.halo(field, shape(ghostsInShape ? 2 * width : 0), width)) {
        for (int round = 0; round < 2; round++) {
          int[] before = numbers(round, false);
          for (int i = 0; i < before.length; i++) {
            field.set(i, cell.apply(before[i]));
          }
          halo.start().await();
          assertThat(IntStream.range(0, before.length).mapToObj(field::get).toList())
              .as("%s of %s, width %d", grid, Arrays.deepToString(lengths), width)
              .isEqualTo(Arrays.stream(numbers(round, true)).mapToObj(cell).toList());
        }
      }
    }
  }

  /** Ranks may be empty or thinner than the ghosts, and periodic dimensions are 1 to 4 long. */
  @OnOneToFourRanks
  default void everyGhostGetsTheCellThatItStandsFor(Communicator world) {
    Random random = new Random(world.size());
    for (int trial = 0; trial < 12; trial++) {
      int[] dimensions = new int[1 + trial % 4];
      boolean[] periodic = new boolean[dimensions.length];
      for (int d = 0; d < dimensions.length; d++) {
        dimensions[d] = random.nextInt(2);
        periodic[d] = random.nextInt(3) > 0;
      }
      dimensions[random.nextInt(dimensions.length)] = 0;
      try (CartesianGrid grid = world.cartesian(dimensions, periodic)) {
        int least = trial % 3 == 0 ? 0 : 1;
        int[][] lengths =
            Arrays.stream(grid.dimensions())
                .mapToObj(ranks -> random.ints(ranks, least, 5).toArray())
                .toArray(int[][]::new);
        Tile tile = new Tile(grid, lengths, dimensions.length == 4 ? 1 : 1 + random.nextInt(3));
        tile.check(n -> MpiBuffer.of(new int[n]), n -> n, trial % 2 == 0);
        tile.check(MpiType.INT::allocate, n -> n, false);
        switch (trial / 4) {
          case 0 -> tile.check(n -> Buffers.of(GrainMpi.TYPE, n, false), Grain::of, false);
          case 1 -> tile.check(n -> MpiBuffer.of(new boolean[n]), n -> n % 3 == 0, false);
          default -> new Tile(grid, lengths, 0).check(MpiType.LONG::allocate, n -> (long) n, false);
        }
      }
    }
  }

  static void exchangeLongFaces(Communicator world) {
    try (CartesianGrid grid = world.cartesian(new int[] {2, 1}, new boolean[] {true, true})) {
      new Tile(grid, new int[][] {{2, 3}, {5000}}, 1)
          .check(MpiType.DOUBLE::allocate, n -> (double) n, false);
      new Tile(grid, new int[][] {{700, 300}, {2}}, 2)
          .check(MpiType.DOUBLE::allocate, n -> (double) n, false);
    }
  }

  @MpiTest
  default void aVirtualThreadExchangesLongFaces(Communicator world) throws Exception {
    FutureTask<Void> work = new FutureTask<>(() -> exchangeLongFaces(world), null);
    Thread.startVirtualThread(work);
    work.get();
  }

  @MpiTest
  default void halosMeetNeitherEachOtherNorAWildcard(Communicator world) {
    int me = world.rank();
    int[] a = {0, 10 + me, 0};
    int[] b = {0, 20 + me, 0};
    try (CartesianGrid grid = world.cartesian(new int[1], new boolean[] {true});
        PersistentRequest<?> first = grid.halo(MpiBuffer.of(a), new long[] {1}, 1);
        PersistentRequest<?> second = grid.halo(MpiBuffer.of(b), new long[] {1}, 1)) {
      Request<Integer> any = grid.communicator().receiveAsync(MpiType.INT, ANY_SOURCE, ANY_TAG);
      Request.awaitAll(
          PersistentRequest.startAll(me == 0 ? List.of(first, second) : List.of(second, first)));
      grid.communicator().send(MpiType.INT, 7, 1 - me, 0);

      assertThat(any.await()).isEqualTo(7);
      assertThat(a).containsExactly(11 - me, 10 + me, 11 - me);
      assertThat(b).containsExactly(21 - me, 20 + me, 21 - me);
    }
  }

  @MpiTest
  @SuppressWarnings("MustBeClosedChecker") // When the arena closes is under test.
  default void aFieldWhoseArenaIsClosedDuringARoundIsNotWritten(Communicator world) {
    try (CartesianGrid grid = world.cartesian(new int[1], new boolean[] {true})) {
      for (Arena arena : List.of(Arena.ofConfined(), Arena.ofShared())) {
        MpiBuffer<Long> field = MpiType.LONG.wrap(arena.allocate(24, Long.BYTES));
        try (PersistentRequest<?> halo = grid.halo(field, new long[] {1}, 1)) {
          Request<?> round = halo.start();
          arena.close();
          assertRefused(round::await, "is closed");
          assertRefused(halo::start, "is closed");
        }
      }
    }
  }

  @MpiTest(ranks = 4)
  default void whatIsWrongWithOneRanksHaloIsThrownOnAll(Communicator world) {
    boolean odd = world.rank() == 3;
    int[] shape = {2, 2};
    MpiBuffer<Integer> field = MpiBuffer.of(new int[16]);
    PersistentRequest<?> outlasting;
    try (CartesianGrid grid = world.cartesian(new int[2], new boolean[2])) {
      assertMismatch(
          () -> grid.halo(odd ? field.slice(0, 12) : field, odd ? new int[] {2, 1} : shape, 1),
          "ranks 1 and 3 share a face",
          "[2, 2] and [2, 1]");
      assertMismatch(() -> grid.halo(field, new int[] {4, 4}, odd ? 2 : 1), "rank 3 of 2");
      assertMismatch(
          () -> grid.halo(odd ? MpiBuffer.of(new float[16]) : field, shape, 1), "differ in type");
      assertRefused(() -> grid.halo(odd ? field.slice(0, 15) : field, shape, 1), "takes 16 cells");
      assertRefused(() -> grid.halo(field, odd ? new int[] {4} : shape, 1), "shape is [4]");
      assertRefused(() -> grid.halo(field, shape, odd ? -1 : 1), "width is -1");
      assertRefused(() -> grid.halo(odd ? null : field, shape, 1), "field is null");
      assertRefused(() -> grid.halo(field, new long[] {1L << 62, 2}, 1), "but the field is");
      outlasting = grid.halo(field, shape, 1);
      outlasting.start().await();
    }
    assertRefused(outlasting::start, "closed communicator");
    outlasting.close();
  }

  private static void assertMismatch(ThrowingCallable call, String... parts) {
    assertThatThrownBy(call)
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContainingAll(parts);
  }

  @OnOneToFourRanks
  default void startAllStartsEveryRequestOrNone(Communicator world) {
    int me = world.rank();
    int left = (me + world.size() - 1) % world.size();
    int[] sent = new int[1];
    int[] arrived = new int[1];
    try (PersistentRequest<?> receive = world.persistentReceive(MpiBuffer.of(arrived), left, 5);
        PersistentRequest<?> send =
            world.persistentSend(MpiBuffer.of(sent), (me + 1) % world.size(), 5)) {
      PersistentRequest<?> closed = world.persistentSend(MpiBuffer.of(sent), me, 5);
      closed.close();
      sent[0] = -1;
      assertRefused(() -> PersistentRequest.startAll(send, closed), "is closed");
      assertRefused(() -> PersistentRequest.startAll(send, send), "request 1", "again");
      assertThat(PersistentRequest.startAll()).isEmpty();
      for (int round = 0; round < 3; round++) {
        sent[0] = 10 * round + me;
        Request.awaitAll(PersistentRequest.startAll(receive, send));
        assertThat(arrived).containsExactly(10 * round + left);
      }
    }
  }
}
