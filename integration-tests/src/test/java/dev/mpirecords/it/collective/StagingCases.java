package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Vendor;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.Pair;
import dev.mpirecords.type.PairMpi;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.Stream;

/** Heap memory goes through pooled staging, and must get what arrived and nothing else. */
interface StagingCases {
  byte STALE = 0x55;

  /** Leaves the pool's small blocks as another call might. */
  private static void soilThePool() {
    List<Staging> blocks = Stream.generate(() -> Staging.acquire(1)).limit(8).toList();
    for (Staging block : blocks) {
      block.memory().fill(STALE);
      block.release();
    }
  }

  @MpiTest
  default void twoGathersFillDifferentBlocksOfOneArray(Communicator world) {
    int me = world.rank();
    int[] all = new int[5];
    Blocks ones = Blocks.of(1, 1);
    Request<Void> first =
        world.allGatherAsync(MpiBuffer.of(new int[] {10 + me}), MpiBuffer.of(all), ones.at(0, 3));
    Request<Void> second =
        world.allGatherAsync(MpiBuffer.of(new int[] {20 + me}), MpiBuffer.of(all), ones.at(4, 1));
    all[2] = 99;
    Request.awaitAll(first, second);

    assertThat(all).containsExactly(10, 21, 99, 11, 20);
  }

  @MpiTest
  default void aGatherInPlaceLeavesWritesBetweenItsBlocks(Communicator world) {
    boolean[] flags = {world.rank() == 0, false, world.rank() == 1};
    Request<Void> request =
        world.allGatherInPlaceAsync(MpiBuffer.of(flags), Blocks.of(1, 1).at(0, 2));
    flags[1] = true;
    request.await();

    assertThat(flags).containsExactly(true, true, true);
  }

  @MpiTest
  default void aBlockBeyondAnEdgeKeepsWhatIsWrittenMeanwhile(Communicator world) {
    int me = world.rank();
    int[] plain = new int[2];
    int[] spread = new int[4];
    try (CartesianGrid line = world.cartesian(new int[1], new boolean[1]);
        Datatype everyOther = Datatype.of(MpiType.INT).resized(0, 2 * Integer.BYTES)) {
      MpiBuffer<Integer> mine = MpiBuffer.of(new int[] {5});
      Request<Void> first = line.neighborAllGatherAsync(mine, MpiBuffer.of(plain));
      Request<Void> second =
          line.neighborAllGatherAsync(mine, everyOther.over(MpiBuffer.of(spread), 2));
      plain[me] = 9;
      spread[2 * me] = 9;
      Request.awaitAll(first, second);
    }

    assertThat(plain).isEqualTo(me == 0 ? new int[] {9, 5} : new int[] {5, 9});
    assertThat(spread).isEqualTo(me == 0 ? new int[] {9, 0, 5, 0} : new int[] {5, 0, 9, 0});
  }

  @MpiTest
  default void aShortBroadcastLeavesTheTailAsItWas(Communicator world) {
    int[] values = world.rank() == 0 ? new int[] {1, 2} : new int[] {0, 0, 8, 9};
    soilThePool();
    Throwable failure = catchThrowable(() -> world.broadcast(MpiBuffer.of(values), 0));

    if (world.rank() == 1 && failure != null && !MpiUnderTest.isOpenMpi()) {
      // MPICH notices.
      assertThat(failure).isInstanceOf(MpiCallException.class);
      assertThat(values).containsExactly(0, 0, 8, 9);
    } else {
      assertThat(failure).isNull();
      assertThat(values).isEqualTo(world.rank() == 0 ? new int[] {1, 2} : new int[] {1, 2, 8, 9});
    }
  }

  @MpiTest
  default void aShortBlockBringsNoOtherCallsData(Communicator world) {
    int me = world.rank();
    int[] all = {7, 7, 7};
    MpiBuffer<Integer> mine = MpiBuffer.of(new int[] {me});
    soilThePool();
    world.gather(mine, MpiBuffer.of(all), me == 0 ? Blocks.of(1, 2) : null, 0);
    assertThat(all).isEqualTo(me == 0 ? new int[] {0, 1, 7} : new int[] {7, 7, 7});
    if (Library.loaded().vendor() == Vendor.INTEL) {
      // Its gather of equal blocks waits for the missing bytes.
      return;
    }

    soilThePool();
    if (me == 0) {
      assertThat(world.gather(PairMpi.type(MpiType.INT, MpiType.INT), new Pair<>(1, 1), 0))
          .containsExactly(new Pair<>(1, 1), new Pair<>(2, 0));
    } else {
      world.gather(MpiType.INT, 2, 0);
    }
  }

  @MpiTest
  default void paddingGetsNoOtherCallsData(Communicator world) {
    MpiBuffer<Grain> mine = Buffers.of(GrainMpi.TYPE, 1, false);
    MpiBuffer<Grain> all = Buffers.of(GrainMpi.TYPE, 2, true);
    mine.set(0, Grain.of(0));
    List<Runnable> calls =
        List.of(
            () -> world.allGather(mine, all),
            () -> world.allReduce(mine, all, Op.of((a, _) -> a)),
            () -> world.reduceInPlace(all, Op.of((a, _) -> a), 1));
    for (Runnable call : calls) {
      soilThePool();
      call.run();
      assertThat(all.segment().toArray(ValueLayout.JAVA_BYTE)).doesNotContain(STALE);
    }
  }
}
