package dev.mpirecords.it.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.SharedBuffer;
import dev.mpirecords.window.Window;
import java.io.File;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;

@Tag("per-library")
class MisuseTest {
  private static void assertRefused(ThrowingCallable call, String... words) {
    assertThatThrownBy(call).isInstanceOf(MpiUsageException.class).hasMessageContainingAll(words);
  }

  /** Each takes a rank and an index. */
  private static List<BiConsumer<Integer, Long>> verbsOf(Window<Long> window) {
    MpiBuffer<Long> one = MpiBuffer.of(new long[] {7});
    return List.of(
        (rank, index) -> window.put(7L, rank, index),
        (rank, index) -> window.put(one, rank, index),
        (rank, index) -> window.putAsync(7L, rank, index).await(),
        (rank, index) -> window.putAsync(one, rank, index).await(),
        (rank, index) -> window.get(rank, index),
        (rank, index) -> window.get(one, rank, index),
        (rank, index) -> window.getAsync(rank, index).await(),
        (rank, index) -> window.getAsync(one, rank, index).await(),
        (rank, index) -> window.accumulate(7L, Op.sum(), rank, index),
        (rank, index) -> window.accumulate(one, Op.sum(), rank, index),
        (rank, index) -> window.fetchAndOp(7L, Op.sum(), rank, index),
        (rank, index) -> window.compareAndSwap(0L, 7L, rank, index),
        (rank, index) -> window.update(rank, index, _ -> 7L),
        (rank, index) -> window.update(7L, Op.sum(), rank, index));
  }

  @MpiTest
  void aPlaceOutsideTheWindowIsRefusedAndNothingIsWritten(Communicator world) {
    Window<Long> window = Window.allocate(world, MpiType.LONG, 8L * (world.rank() + 1));

    for (BiConsumer<Integer, Long> verb : verbsOf(window)) {
      for (long index : List.of(8L, -1L, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 61)) {
        assertRefused(() -> verb.accept(0, index), "index " + index, "rank 0's part", "has 8");
      }
      for (int rank : List.of(2, -1, Communicator.PROC_NULL)) {
        assertThatThrownBy(() -> verb.accept(rank, 0L))
            .isInstanceOf(MpiCallException.class)
            .hasMessageContainingAll("MPI_ERR_RANK", "ranks 0 to 1");
      }
    }
    assertRefused(() -> window.put(MpiBuffer.of(new long[] {1, 2}), 0, 7), "put of 2 elements");
    window.put(MpiBuffer.of(new long[0]), 0, 8);

    window.synchronize();
    assertThat(window.local().segment().toArray(ValueLayout.JAVA_LONG)).containsOnly(0);
    window.free();
  }

  @MpiTest
  @SuppressWarnings("unchecked")
  void opsAndBuffersThatDoNotFitAreRefused(Communicator world) {
    Window<Score> scores = Window.allocate(world, ScoreMpi.TYPE, 1);
    Window<Double> doubles = Window.allocate(world, MpiType.DOUBLE, 1);
    Score score = new Score(1, 1);
    MpiBuffer<Double> ints = (MpiBuffer<Double>) (MpiBuffer<?>) MpiBuffer.of(new int[1]);
    MpiBuffer<Double> closed = MpiType.DOUBLE.allocate(1);
    closed.close();

    assertRefused(() -> scores.accumulate(score, Op.sum(), 0, 0), "not all of one primitive");
    assertRefused(() -> scores.accumulate(score, ScoreMpi.REDUCE, 0, 0), "built-in", "Use update");
    assertRefused(() -> scores.fetchAndOp(score, Op.sum(), 0, 0), "only primitives");
    assertRefused(() -> doubles.fetchAndOp(1.0, Op.of(Double::sum), 0, 0), "built-in");
    assertRefused(() -> doubles.fetchAndOp(1.0, Op.bitwiseOr(), 0, 0), "only integers");
    assertRefused(() -> doubles.compareAndSwap(0.0, 1.0, 0, 0), "only integers");
    assertRefused(() -> doubles.update(1.0, (Op<Double>) (Op<?>) ScoreMpi.REDUCE, 0, 0), "REDUCE");
    assertRefused(() -> doubles.put(ints, 0, 0), "needs a buffer of double");
    assertRefused(() -> doubles.put(closed, 0, 0), "closed");
    assertRefused(
        () -> doubles.get(MpiType.DOUBLE.wrap(doubles.local().segment().asReadOnly()), 0, 0),
        "read-only");

    assertThat(scores.get(0, 0)).isEqualTo(new Score(0, 0));
    assertThat(doubles.get(0, 0)).isZero();
    scores.free();
    doubles.free();
  }

  @MpiTest
  void aFunctionThatFailsLeavesTheElementUnchangedAndUnlocked(Communicator world) {
    Window<Score> window = Window.allocate(world, ScoreMpi.TYPE, 1);
    RuntimeException own = new IllegalStateException("mine");

    assertThatThrownBy(
            () ->
                window.update(
                    0,
                    0,
                    _ -> {
                      throw own;
                    }))
        .isSameAs(own);
    assertThatThrownBy(() -> window.update(0, 0, _ -> null)).isInstanceOf(MpiValueException.class);
    assertRefused(() -> window.update(0, 0, _ -> window.update(0, 0, same -> same)), "inside");
    for (Runnable collective : List.<Runnable>of(window::synchronize, window::free)) {
      assertRefused(
          () ->
              window.update(
                  0,
                  0,
                  _ -> {
                    collective.run();
                    return new Score(9, 9);
                  }),
          "inside the function of an update");
    }

    window.update(new Score(1, 0), ScoreMpi.REDUCE, 0, 0);
    window.synchronize();
    assertThat(window.get(0, 0)).isEqualTo(new Score(2, 0));
    window.free();
  }

  @MpiTest
  void aBadArgumentOnOneRankFailsAllocateOnAll(Communicator world) {
    boolean bad = world.rank() == 1;
    MpiType<?> text = bad ? MpiType.STRING : MpiType.INT;
    MpiType<?> other = bad ? MpiType.FLOAT : MpiType.INT;

    assertRefused(() -> Window.allocate(world, MpiType.INT, bad ? -1 : 1), "cannot make -1");
    assertRefused(() -> Window.allocate(world, MpiType.INT, bad ? Long.MAX_VALUE : 1), "count");
    assertRefused(() -> Window.allocate(world, text, 1), "fixed-size");
    assertRefused(() -> SharedBuffer.allocate(world, MpiType.INT, bad ? -1 : 1), "cannot make -1");
    assertThatThrownBy(() -> Window.allocate(world, bad ? null : MpiType.INT, 1))
        .hasMessageContaining("type");
    assertThatThrownBy(() -> Window.allocate(world, other, 1))
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContainingAll("Window.allocate", "float");
    assertThatThrownBy(() -> SharedBuffer.allocate(world, MpiType.INT, world.rank()))
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContaining("count 0 on rank 0, and 1 on rank 1");

    Window.allocate(world, MpiType.INT, 1).free();
  }

  @MpiTest(ranks = {1, 2})
  void aWindowThatTheMachineCannotHoldFailsOnEveryRank(Communicator world) {
    long bytes = world.size() == 1 ? 1L << 46 : new File("/dev/shm").getTotalSpace();

    assertThatThrownBy(() -> Window.allocate(world, MpiType.BYTE, world.rank() == 0 ? bytes : 1))
        .isInstanceOf(MpiSetupException.class)
        .hasMessageContainingAll("Ask for fewer elements", world.size() == 1 ? "" : "/dev/shm");
    assertThatThrownBy(() -> SharedBuffer.allocate(world, MpiType.BYTE, bytes))
        .isInstanceOf(MpiSetupException.class);
  }

  @MpiTest
  void everyUseAfterFreeThrows(Communicator world) {
    Window<Long> window = Window.allocate(world, MpiType.LONG, 4);
    SharedBuffer<Score> shared = SharedBuffer.allocate(world, ScoreMpi.TYPE, 4);
    MpiBuffer<Long> local = window.local();
    MpiBuffer<Long> slice = local.slice(1, 2);
    ScoreMpi.View view = ScoreMpi.view(shared.buffer(), 3);
    ScoreMpi.Cursor cursor = ScoreMpi.cursor(shared.buffer());
    local.close();
    assertThat(local.get(0)).isZero();

    window.free();
    shared.free();
    window.free();

    verbsOf(window).forEach(verb -> assertRefused(() -> verb.accept(0, 0L), "has been freed"));
    assertRefused(window::local, "window that has been freed");
    assertRefused(window::synchronize, "has been freed");
    assertRefused(shared::buffer, "shared buffer that has been freed");
    assertRefused(() -> local.get(0), "closed", "window");
    assertRefused(() -> slice.setLong(0, 1), "closed");
    assertRefused(() -> world.send(local, world.rank(), 0), "closed");
    assertRefused(() -> cursor.load(0), "closed");
    assertThatThrownBy(view::count).isInstanceOf(IllegalStateException.class);
  }

  @MpiTest
  void freeIsRefusedOnAllRanksWhileARequestHasTheLocalBuffer(Communicator world) {
    Window<Long> window = Window.allocate(world, MpiType.LONG, 1);
    Request<?> receive = world.rank() == 1 ? world.receiveAsync(window.local(), 0, 0) : null;

    assertRefused(window::free, "on rank 1", "Await");

    if (world.rank() == 0) {
      world.send(MpiType.LONG, 5L, 1, 0);
    } else {
      receive.await();
    }
    window.synchronize();
    assertThat(window.get(1, 0)).isEqualTo(5);
    window.free();
  }

  @MpiTest
  void freeEndsTheCallsOfOtherThreadsWithAnException(Communicator world)
      throws InterruptedException {
    Window<Long> window = Window.allocate(world, MpiType.LONG, 1);
    CountDownLatch busy = new CountDownLatch(1);
    CompletableFuture<Void> user =
        CompletableFuture.runAsync(
            () -> {
              while (true) {
                window.update(1 - world.rank(), 0, old -> old + 1);
                busy.countDown();
              }
            },
            Thread::startVirtualThread);
    busy.await();

    window.free();

    assertThatThrownBy(user::join).hasMessageContaining("has been freed");
  }

  @MpiTest(ranks = 1)
  void aPartCanBeMovedOntoItself(Communicator world) {
    int count = 10_000;
    Window<Long> window = Window.allocate(world, MpiType.LONG, count + 1);
    window.put(MpiBuffer.of(LongStream.range(0, count).toArray()), 0, 0);
    window.synchronize();

    window.put(window.local().slice(0, count), 0, 1);
    window.accumulate(window.local().slice(1, count), Op.sum(), 0, 1);
    window.get(window.local().slice(0, count), 0, 1);

    assertThat(LongStream.range(0, count)).allMatch(i -> window.local().getLong(i) == 2 * i);
    window.free();
  }
}
