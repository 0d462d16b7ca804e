package dev.mpirecords.it.datatype;

import static dev.mpirecords.it.datatype.Bodies.BLANK;
import static dev.mpirecords.it.datatype.Bodies.BODY;
import static dev.mpirecords.it.datatype.Bodies.LOCATED;
import static dev.mpirecords.it.datatype.Bodies.WEIGHT;
import static dev.mpirecords.it.datatype.Bodies.body;
import static dev.mpirecords.it.datatype.Bodies.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.memory.StagingPool;
import dev.mpirecords.it.datatype.Bodies.Body;
import dev.mpirecords.it.datatype.Bodies.Located;
import dev.mpirecords.it.datatype.Bodies.Point;
import dev.mpirecords.it.datatype.Bodies.Weight;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Two ranks exchange parts of buffers. Each test does the same on both, unless it says so. */
@Tag("transport")
class OverlayTest {
  private int rank;
  private int peer;

  @BeforeEach
  void findThePeer(Communicator world) {
    assertThat(world.size()).isEqualTo(2);
    rank = world.rank();
    peer = 1 - rank;
  }

  private static Datatype doubles() {
    return Datatype.of(MpiType.DOUBLE);
  }

  private static double cell(int owner, int index) {
    return 1e6 * owner + index;
  }

  /** Runs on native and then on heap memory, each holding this rank's cells. */
  private void inBothMemories(int cells, Consumer<MpiBuffer<Double>> test) {
    try (MpiBuffer<Double> offHeap = MpiType.DOUBLE.allocate(cells)) {
      for (MpiBuffer<Double> grid : List.of(offHeap, MpiBuffer.of(new double[cells]))) {
        IntStream.range(0, cells).forEach(i -> grid.set(i, cell(rank, i)));
        test.accept(grid);
      }
    }
  }

  @MpiTest
  void aColumnArrivesAsAnArray(Communicator world) {
    try (Datatype column = doubles().vector(3, 1, 4)) {
      inBothMemories(
          12,
          matrix -> {
            Request<?> sent = world.sendAsync(column.over(matrix, 2, 1), peer, 0);
            assertThat(world.receive(double[].class, peer, 0))
                .containsExactly(cell(peer, 2), cell(peer, 6), cell(peer, 10));
            sent.await();
          });
    }
  }

  @MpiTest
  void aFaceLandsInTheOppositeGhostLayerAndNowhereElse(Communicator world) {
    int n = 40;
    int[] sizes = {n, n, n};
    int[] layer = {n, n, 1};
    try (Datatype inner = doubles().subarray(sizes, layer, new int[] {0, 0, n - 2});
        Datatype ghost = doubles().subarray(sizes, layer, new int[3])) {
      inBothMemories(
          n * n * n,
          grid -> {
            Status status = world.sendReceive(inner.over(grid), peer, 0, ghost.over(grid), peer, 0);
            assertThat(status.count()).isEqualTo(1);
            assertThat(status.count(MpiType.DOUBLE)).isEqualTo((long) n * n);
            assertThat(contents(grid))
                .isEqualTo(
                    IntStream.range(0, n * n * n)
                        .mapToObj(i -> i % n == 0 ? cell(peer, i + n - 2) : cell(rank, i))
                        .toList());
          });
    }
  }

  @MpiTest
  void twoPendingReceivesIntoOneArrayLeaveEachOtherAndTheRestAlone(Communicator world) {
    double[] matrix = new double[9];
    try (Datatype column = doubles().vector(3, 1, 3)) {
      Request<Status> left = world.receiveAsync(column.over(MpiBuffer.of(matrix)), peer, 1);
      Request<Status> right = world.receiveAsync(column.over(MpiBuffer.of(matrix), 2, 1), peer, 2);
      matrix[4] = 99;
      world.send(MpiBuffer.of(new double[] {1, 2, 3}), peer, 1);
      world.send(MpiBuffer.of(new double[] {7, 8, 9}), peer, 2);
      right.await();
      left.await();
    }
    assertThat(matrix).containsExactly(1, 0, 7, 2, 99, 8, 3, 0, 9);
  }

  @MpiTest
  void aColumnOfBooleansMovesToo(Communicator world) {
    boolean[] cells = {true, false, false, true, true, false};
    try (Datatype column = Datatype.of(MpiType.BOOLEAN).vector(3, 1, 2)) {
      MpiBuffer<Boolean> grid = MpiBuffer.of(cells);
      world.sendReceive(column.over(grid), peer, 0, column.over(grid, 1, 1), peer, 0);
    }
    assertThat(cells).containsExactly(true, true, false, false, true, true);
  }

  @MpiTest
  void aShortMessageFillsOnlyItsRepeatsAndAMisfitNone(Communicator world) {
    try (Datatype spread = doubles().vector(2, 1, 3);
        Datatype column = spread.resized(0, 8)) {
      inBothMemories(
          6,
          matrix -> {
            MpiData columns = column.over(matrix, 3);
            for (int length : new int[] {3, 8}) {
              MpiData misfit = MpiBuffer.of(new double[length]);
              assertThatThrownBy(() -> world.sendReceive(misfit, peer, 0, columns, peer, 0))
                  .isInstanceOf(MpiMismatchException.class);
            }
            MpiData one = MpiBuffer.of(new double[] {-1, -2});
            assertThat(world.sendReceive(one, peer, 0, columns, peer, 0).count()).isEqualTo(1);
            assertThat(contents(matrix))
                .containsExactly(
                    -1.0, cell(rank, 1), cell(rank, 2), -2.0, cell(rank, 4), cell(rank, 5));
          });
    }
  }

  @MpiTest
  void aFaceOfAHeapGridIsStagedWithoutTheGrid(Communicator world) {
    int n = 160;
    MpiBuffer<Double> grid = MpiBuffer.of(new double[n * n * n]);
    long before = StagingPool.heldBytes();
    try (Datatype face = doubles().vector(n * n, 1, n)) {
      world.sendReceive(face.over(grid), peer, 0, face.over(grid, n - 1, 1), peer, 0);
    }
    assertThat(StagingPool.heldBytes() - before).isLessThan(grid.segment().byteSize() / 16);
  }

  @MpiTest
  void overlappingPartsOfOneBufferAreExchangedIntact(Communicator world) {
    int cells = 60_000;
    try (Datatype alternate = doubles().vector(cells / 2 - 1, 1, 2)) {
      inBothMemories(
          cells,
          row -> {
            world.sendReceive(alternate.over(row), peer, 0, alternate.over(row, 2, 1), peer, 0);
            assertThat(contents(row))
                .isEqualTo(
                    IntStream.range(0, cells)
                        .mapToObj(i -> i > 0 && i % 2 == 0 ? cell(peer, i - 2) : cell(rank, i))
                        .toList());
          });
    }
  }

  @MpiTest
  void aVectorOfRecordsMatchesAListAndABuffer(Communicator world) {
    int count = 3000;
    List<Body> expected = IntStream.range(0, count).mapToObj(i -> body(peer + 2 * i)).toList();
    try (Datatype alternate = Datatype.of(BODY).vector(count, 1, 2);
        MpiBuffer<Body> bodies = Bodies.numbered(rank, 2 * count);
        MpiBuffer<Body> dense = BODY.allocate(count);
        MpiBuffer<Body> spread = BODY.allocate(2L * count)) {
      Request<?> sent = world.sendAsync(alternate.over(bodies), peer, 0);
      assertThat(world.receive(BODY.list(), peer, 0)).isEqualTo(expected);
      sent.await();

      world.sendReceive(alternate.over(bodies), peer, 0, dense, peer, 0);
      assertThat(contents(dense)).isEqualTo(expected);

      sent = world.sendAsync(BODY.list(), expected, peer, 0);
      world.receive(alternate.over(spread, 1, 1), peer, 0);
      sent.await();
      assertThat(contents(spread))
          .isEqualTo(
              IntStream.range(0, 2 * count)
                  .mapToObj(i -> i % 2 == 0 ? BLANK : body(rank + i - 1))
                  .toList());
    }
  }

  @MpiTest
  void aSelectionCarriesOnlyItsFields(Communicator world) {
    try (MpiBuffer<Body> source = Bodies.numbered(10 * rank, 3);
        MpiBuffer<Body> target = Bodies.numbered(50, 3)) {
      world.sendReceive(
          BODY.select("id", "position.y").over(source),
          peer,
          0,
          BODY.select("id", "velocity.x").over(target),
          peer,
          0);
      for (int i = 0; i < 3; i++) {
        Body own = body(50 + i);
        int id = 10 * peer + i;
        assertThat(target.get(i))
            .isEqualTo(
                new Body(
                    id, own.position(), new Point(id + 0.25, 2, 50 + i), own.mass(), own.kind()));
      }
    }
  }

  @MpiTest
  void aSelectionMatchesARecordOfItsFieldsWithOrWithoutPadding(Communicator world) {
    try (MpiBuffer<Body> bodies = Bodies.numbered(1, 2);
        MpiBuffer<Weight> weights = WEIGHT.allocate(2);
        MpiBuffer<Located> places = LOCATED.allocate(2);
        MpiBuffer<Body> back = BODY.allocate(2)) {
      world.sendReceive(BODY.select("id", "mass").over(bodies), peer, 0, weights, peer, 0);
      assertThat(contents(weights)).containsExactly(new Weight(1, 1.5f), new Weight(2, 2.5f));

      world.sendReceive(BODY.select("id", "position").over(bodies), peer, 0, places, peer, 0);
      assertThat(places.get(1)).isEqualTo(new Located(2, body(2).position()));

      world.sendReceive(places, peer, 0, BODY.select("id", "velocity").over(back), peer, 0);
      assertThat(back.get(1))
          .isEqualTo(new Body(2, BLANK.position(), body(2).position(), 0, (byte) 0));
    }
  }

  @MpiTest
  void collectivesScatterGatherAndBroadcastColumns(Communicator world) {
    try (Datatype spread = doubles().vector(3, 1, 2);
        Datatype column = spread.resized(0, 8)) {
      inBothMemories(
          6,
          matrix -> {
            double[] mine = new double[3];
            world.scatter(column.over(matrix, 2), MpiBuffer.of(mine), 1);
            assertThat(mine).containsExactly(cell(1, rank), cell(1, rank + 2), cell(1, rank + 4));

            world.allGather(
                MpiBuffer.of(new double[] {rank, 10 + rank, 20 + rank}), column.over(matrix, 2));
            assertThat(contents(matrix)).containsExactly(0.0, 1.0, 10.0, 11.0, 20.0, 21.0);

            world.broadcast(column.over(matrix, rank, 1), 0);
            assertThat(matrix.get(5)).isEqualTo(rank == 0 ? 21 : 20);
          });
    }
  }

  @MpiTest
  void requestsOutliveTheirDatatypeWhichIsFreedAfterThem(Communicator world) {
    inBothMemories(
        4,
        matrix -> {
          int handles = OwnedHandle.liveCount();
          Datatype column = doubles().vector(2, 1, 2);
          MpiData left = column.over(matrix);
          Request<Status> once = world.receiveAsync(left, peer, 1);
          try (PersistentRequest<Status> again =
              world.persistentReceive(column.over(matrix, 1, 1), peer, 2)) {
            column.close();
            world.barrier();
            world.send(MpiBuffer.of(new double[] {1, 3}), peer, 1);
            once.await();
            for (int round = 1; round <= 2; round++) {
              Request<Status> started = again.start();
              world.send(MpiBuffer.of(new double[] {round, 2 * round}), peer, 2);
              started.await();
            }
          }
          assertThat(contents(matrix)).containsExactly(1.0, 2.0, 3.0, 4.0);
          assertThat(OwnedHandle.liveCount()).isEqualTo(handles);
          assertThatThrownBy(() -> world.send(left, peer, 3)).hasMessageContaining("is closed");
        });
  }
}
