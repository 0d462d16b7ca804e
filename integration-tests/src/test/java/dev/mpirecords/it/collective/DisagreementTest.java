package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Graph;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.file.Npy;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** In checked mode, ranks that disagree on a collective all throw, and those that agree do not. */
@Tag("per-library")
class DisagreementTest {
  private static final String CHECKED = "-Dmpirecords.checked=true";

  private Communicator world;
  private int rank;

  @BeforeEach
  void findTheRank(Communicator all) {
    assertThat(all.size()).isGreaterThan(1);
    world = all;
    rank = all.rank();
  }

  private static MpiBuffer<Integer> ints(int count) {
    return MpiBuffer.of(new int[count]);
  }

  private static AbstractThrowableAssert<?, ?> assertMismatch(ThrowingCallable call, String text) {
    return assertThatThrownBy(call)
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContaining(text);
  }

  private AbstractThrowableAssert<?, ?> assertMismatch(
      ThrowingCallable onFirst, ThrowingCallable onOthers, String text) {
    return assertMismatch(rank == 0 ? onFirst : onOthers, text);
  }

  @MpiTest(jvmArgs = CHECKED)
  void differentVerbsAreNamedWithTheirLinesAlsoOnVirtualThreads() throws Exception {
    int line = new Throwable().getStackTrace()[0].getLineNumber();
    ThrowingCallable barrier = () -> world.barrier();
    ThrowingCallable sum = () -> world.allReduce(INT, 1, Op.sum());
    String expected =
        """
        The ranks disagree on which collective comes next: rank 0 has barrier, and rank 1 has \
        allReduce. Every rank must call a communicator's collectives in the same order and the same form.
          rank 0 called barrier at DisagreementTest.java:%d
          rank 1 called allReduce at DisagreementTest.java:%d\
        """
            .formatted(line + 1, line + 2);
    assertMismatch(barrier, sum, expected);
    FutureTask<?> parked = new FutureTask<>(() -> assertMismatch(barrier, sum, expected));
    Thread.startVirtualThread(parked);
    parked.get();
    assertMismatch(
            () -> Npy.write(world, Path.of("never-written.npy"), ints(1)),
            barrier,
            "rank 0 called Npy.write at DisagreementTest.java:")
        .hasMessageContaining("rank 1 called barrier");
    assertThat(world.allGather(INT, rank)).containsExactly(0, 1);
  }

  @MpiTest(jvmArgs = CHECKED)
  void rootsTypesAndCountsAreComparedBeforeAnyDataMoves() {
    assertMismatch(
        () -> world.broadcast(MpiType.STRING, "mine", rank),
        "the root of broadcast: rank 0 has root 0, and rank 1 has root 1.");
    assertMismatch(
        () -> world.broadcast(MpiType.LONG, 3_000_000_000_000L, 0),
        () -> world.broadcast(MpiType.STRING, null, 0),
        "the type of broadcast");
    for (int length : new int[] {0, 2, 1_000_000}) {
      double[] data = new double[rank == 0 ? length : 4];
      Arrays.fill(data, rank);
      assertMismatch(
          () -> world.broadcast(MpiBuffer.of(data), 0),
          "the count of broadcast: rank 0 has %d elements (%d bytes), and rank 1 has 4 elements (32 bytes)."
              .formatted(length, 8 * length));
      assertThat(Arrays.stream(data).allMatch(value -> value == rank)).isTrue();
    }
    assertMismatch(() -> world.gather(ints(1 + rank), ints(4), 0), "the count of gather");
    assertMismatch(() -> world.scatterInPlace(ints(4), 0), "rank 0 has 2 elements");
    assertMismatch(
        () -> world.allGather(INT, 1),
        () -> world.allGather(ints(2), ints(4)),
        "rank 0 has 1 element (4 bytes), and rank 1 has 2 elements");
  }

  @MpiTest(jvmArgs = CHECKED)
  void formsThatDoNotMatchAreToldApart() {
    assertMismatch(
        () -> world.allGatherInPlace(ints(2)),
        () -> world.allGather(ints(1), ints(2)),
        "rank 0 has allGatherInPlace, and rank 1 has allGather.");
    assertMismatch(
        () -> world.allReduceInPlace(ints(1), Op.sum()),
        () -> world.allReduce(ints(1), ints(1), Op.sum()),
        "rank 0 has allReduceInPlace, and rank 1 has allReduce.");
    assertMismatch(
        () -> world.gather(ints(1), ints(2), Blocks.even(2, 2), 0),
        () -> world.gather(ints(1), null, 0),
        "rank 0 has gather with Blocks, and rank 1 has gather.");
    assertMismatch(
        () -> world.allToAll(List.of(ints(1), ints(1)), List.of(ints(1), ints(1))),
        () -> world.allToAll(ints(2), ints(2)),
        "rank 0 has allToAll with a block for each peer, and rank 1 has allToAll.");
  }

  @MpiTest(jvmArgs = CHECKED)
  void formsThatMatchStillWork() {
    int[] data = {10, 0};
    if (rank == 0) {
      world.gatherInPlace(MpiBuffer.of(data), 0);
      assertThat(data).containsExactly(10, 11);
      world.reduceInPlace(MpiBuffer.of(data).slice(0, 1), Op.sum(), 0);
      assertThat(data).containsExactly(15, 11);
      assertThat(world.allReduce(INT, 1, Op.commutative(Integer::sum))).isEqualTo(11);
    } else {
      world.gather(INT, 11, 0);
      world.reduce(INT, 5, Op.sum(), 0);
      MpiBuffer<Integer> sum = ints(1);
      world.allReduce(MpiBuffer.of(data).slice(0, 1), sum, Op.commutative((a, b) -> b + a));
      assertThat(sum.get(0)).isEqualTo(11);
    }
    try (Communicator alone = world.create(world.group().include(rank)).orElseThrow()) {
      assertThat(alone.size()).isEqualTo(1);
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void reductionsCompareTheirOpsAndCounts() {
    Op<Integer> own = Op.of(Integer::sum);
    assertMismatch(
        () -> world.allReduce(INT, 1, rank == 0 ? Op.sum() : Op.max()),
        "the op of allReduce: rank 0 has Op.sum(), and rank 1 has Op.max().");
    assertMismatch(
        () -> world.scanInPlace(ints(2), rank == 0 ? own : Op.sum()), "rank 0 has Op.of(function)");
    assertMismatch(
        () ->
            world.reduce(
                MpiType.STRING,
                "x",
                rank == 0 ? Op.of(String::concat) : Op.commutative(String::concat),
                0),
        "rank 1 has Op.commutative(function)");
    assertMismatch(() -> world.reduceInPlace(ints(2 + rank), own, 1), "the count of reduceInPlace");
    assertMismatch(
        () -> world.reduceScatter(ints(3), ints(3), Blocks.of(1 + rank, 2 - rank), own),
        "rank 0 has [1, 2], and rank 1 has [2, 1].");
  }

  @MpiTest(jvmArgs = CHECKED)
  void blocksAreComparedPairByPair() {
    Blocks blocks = Blocks.of(1, 2);
    String surplus = "rank 1 sends 3 elements (12 bytes) to rank 0, which expects 2 elements";
    assertMismatch(
        () -> world.gather(ints(1), ints(3), blocks, 0),
        () -> world.gather(ints(3), null, null, 0),
        surplus);
    assertMismatch(() -> world.allGatherInPlace(ints(4), Blocks.of(1, 2 + rank)), surplus);
    assertMismatch(
        () -> world.scatter(ints(3), blocks, ints(1), 0),
        () -> world.scatter(null, null, ints(0), 0),
        "rank 0 sends 2 elements (8 bytes) to rank 1, which expects nothing.");
    assertMismatch(
        () -> world.gatherAsync(ints(1), ints(3), blocks, 0).await(),
        () -> world.gatherAsync(ints(1), null, null, 0).await(),
        "rank 1 sends 1 element (4 bytes) to rank 0, which expects 2 elements");
    // The totals agree, and only the direction is wrong.
    Blocks both = rank == 0 ? Blocks.of(0, 1) : Blocks.of(2, 0);
    assertMismatch(() -> world.allToAll(ints(2), both, ints(2), both), "rank 0 sends 1 element");
    MpiData floats = MpiBuffer.of(new float[2]);
    assertMismatch(
        () ->
            world.allToAll(
                List.of(ints(1), ints(2)), List.of(rank == 0 ? ints(1) : floats, ints(2))),
        "rank 0 sends 2 of int (8 bytes) to rank 1, which expects 2 of float (8 bytes).");
  }

  @MpiTest(jvmArgs = CHECKED)
  void neighborsAreComparedEdgeByEdge() {
    try (CartesianGrid ring = world.cartesian(new int[] {2}, new boolean[] {true});
        Graph twice = world.graph(1 - rank, 1 - rank);
        Graph apart = world.graph(rank)) {
      Blocks rising = Blocks.of(1, 2);
      Blocks falling = Blocks.of(2, 1);
      String swapped = "rank 0 sends 1 element (4 bytes) to rank 1, which expects 2 elements";
      ring.neighborAllToAll(ints(3), rising, ints(3), falling);
      assertMismatch(() -> ring.neighborAllToAll(ints(3), rising, ints(3), rising), swapped);
      twice.neighborAllToAll(ints(3), rising, ints(3), rising);
      assertMismatch(() -> twice.neighborAllToAll(ints(3), rising, ints(3), falling), swapped);
      apart.neighborAllGather(ints(1 + rank), ints(2));
      assertMismatch(() -> ring.neighborAllGather(ints(1 + rank), ints(4)), swapped);
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void makingACommunicatorIsCompared() {
    assertMismatch(
        () -> world.split(0, 0), world::duplicate, "rank 0 has split, and rank 1 has duplicate.");
    assertMismatch(
        () -> world.duplicate(WireMode.BYTES), world::duplicate, "duplicate with a wire mode");
    assertMismatch(
        () -> world.cartesian(new int[] {1 + rank, 0}, new boolean[2]),
        "rank 0 has dimensions [1, 2] and periodic [false, false], and rank 1 has dimensions [2, 1]");
    assertMismatch(
        () -> world.create(world.group().include(rank, 1 - rank)),
        "rank 0 has ranks [0, 1], and rank 1 has ranks [1, 0].");
    try (CartesianGrid grid = world.cartesian(new int[] {2, 1}, new boolean[2])) {
      assertMismatch(() -> grid.subgrid(new boolean[] {rank == 0, true}), "arguments of subgrid");
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void aWindowOutlivesSynchronizeAgainstFree() {
    Window<Integer> window = Window.allocate(world, INT, 1);
    assertMismatch(
            window::synchronize, window::free, "rank 0 has synchronize, and rank 1 has free.")
        .hasMessageContaining("rank 1 called Window.free at");
    window.local().set(0, 7);
    window.synchronize();
    assertThat(window.get(1 - rank, 0)).isEqualTo(7);
    window.free();
  }

  @MpiTest(jvmArgs = CHECKED)
  void anAsyncCollectiveDoesNotWaitForTheOtherRanksButItsRequestDoes() {
    if (rank == 1) {
      world.receive(INT, 0, 0);
    }
    List<Request<Integer>> requests =
        List.of(world.broadcastAsync(INT, 7, 0), world.allReduceAsync(INT, 1, Op.sum()));
    if (rank == 0) {
      assertThat(requests.getFirst().test()).isFalse();
      world.send(INT, 0, 1, 0);
    }
    assertThat(requests.getLast().await()).isEqualTo(2);
    assertThat(requests.getFirst().await()).isEqualTo(7);
  }

  @MpiTest(jvmArgs = CHECKED)
  void anAsyncMismatchIsExplainedAfterLaterCollectivesHaveStarted() {
    Request<?> wrong = world.allReduceAsync(INT, 1, rank == 0 ? Op.sum() : Op.max());
    if (rank == 0) {
      assertMismatch(wrong::await, "the op of allReduceAsync");
      world.send(INT, 0, 1, 0);
    }
    Request<List<Integer>> later = world.allGatherAsync(INT, rank);
    if (rank == 1) {
      world.receive(INT, 0, 0);
    }
    world.barrier();
    assertThat(later.await()).containsExactly(0, 1);
    assertMismatch(wrong::await, "ranks 0-1 called allReduceAsync at DisagreementTest.java:");
  }

  /** The ranks are isolated, since messages stay unreceived. */
  @MpiTest(jvmArgs = CHECKED, isolated = true)
  void asyncCallsThatFallOutOfStepLeaveTheBlockingVerbsWorking() {
    try (Communicator first = world.duplicate();
        Communicator second = world.duplicate()) {
      String forms = "rank 0 has broadcastAsync, and rank 1 has broadcast.";
      Request<?> early = rank == 0 ? first.broadcastAsync(INT, 1, 0) : null;
      if (rank == 1) {
        assertMismatch(() -> first.broadcast(INT, null, 0), forms);
      }
      assertThat(first.allGather(INT, rank)).containsExactly(0, 1);
      if (rank == 0) {
        assertMismatch(early::await, forms);
      }
      assertRefused(first::barrierAsync, "they disagreed on one");

      assertMismatch(() -> second.broadcastAsync(INT, 1, rank).await(), "rank 1 has root 1");
      assertMismatch(() -> second.broadcast(INT, 1, rank), "rank 1 has root 1");
    }
  }

  @Tag("once")
  @Tag("slow")
  @MpiTest(ranks = 10, jvmArgs = CHECKED)
  void amongManyRanksTheOddOneIsFound() {
    Op<Integer> op = rank == 9 ? Op.max() : Op.sum();
    assertMismatch(() -> world.allReduce(INT, 1, op), "ranks 0-8 have Op.sum(), and rank 9 has");
    assertMismatch(() -> world.allReduceAsync(INT, 1, op).await(), "and rank 9 has Op.max()")
        .hasMessageContaining("lists only 8 ranks, of 10");
    Blocks blocks = rank == 0 ? Blocks.of(1, 1, 1, 1, 1, 1, 1, 1, 1, 2) : null;
    assertMismatch(
        () -> world.gather(ints(1), ints(11), blocks, 0), "rank 9 sends 1 element (4 bytes)");
    assertMismatch(
        () -> world.gatherAsync(ints(1), ints(11), blocks, 0).await(), "blocking form names it");
  }

  @MpiTest(jvmArgs = CHECKED)
  void anOverlayMustShareAPrimitiveWithItsBuffer() {
    Datatype floats = Datatype.of(MpiType.FLOAT);
    assertRefused(() -> floats.over(MpiBuffer.of(new double[2]), 2), "float32", "float64", "bytes");
    MpiBuffer<Byte> raw = MpiBuffer.of(new byte[8]);
    world.broadcast(
        rank == 0 ? floats.over(MpiBuffer.of(new float[] {0, 1}), 2) : floats.over(raw, 2), 0);
    assertThat(raw.get(7)).isEqualTo((byte) (rank == 0 ? 0 : 0x3f));
    Datatype.of(MpiType.BYTE).over(MpiBuffer.of(new double[1]), 8);
  }
}
