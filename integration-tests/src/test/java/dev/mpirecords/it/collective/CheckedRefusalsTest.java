package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.internal.collective.Refusals;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;

/** In checked mode, what one rank refuses every rank throws. */
@Tag("per-library")
class CheckedRefusalsTest {
  private static final String CHECKED = "-Dmpirecords.checked=true";

  private static void refuseOnRankOne(Communicator world) {
    boolean guilty = world.rank() == 1;
    String who = guilty ? "" : "rank 1 refused its input";
    MpiBuffer<Integer> one = MpiBuffer.of(new int[1]);
    MpiBuffer<Integer> all = MpiBuffer.of(new int[guilty ? 1 : 2]);
    Op<Boolean> op = guilty ? Op.sum() : Op.logicalOr();

    assertRefused(() -> world.allGather(one, all), who, "too short");
    assertRefused(() -> world.allGather(MpiType.INT, guilty ? null : 1), who, "is null");
    assertRefused(() -> world.gather(MpiType.STRING, guilty ? null : "x", 1), who, "is null");
    assertRefused(() -> world.allReduce(MpiType.BOOLEAN, true, op), who, "boolean");
    assertRefused(() -> world.split(guilty ? -1 : 0, 0), who, "The color is -1");
    assertThat(Refusals.any()).isFalse();
    assertThat(world.allGather(MpiType.INT, world.rank())).containsExactly(0, 1);
  }

  @MpiTest(jvmArgs = CHECKED)
  void everyRankThrowsAndTheRanksStayInStep(Communicator world) throws Exception {
    refuseOnRankOne(world);
    FutureTask<Void> parked = new FutureTask<>(() -> refuseOnRankOne(world), null);
    Thread.startVirtualThread(parked);
    parked.get();
  }

  @MpiTest(jvmArgs = CHECKED)
  void anAsyncCollectiveThatAllRefuseLeavesThemInStep(Communicator world) {
    assertRefused(() -> world.allToAllAsync(MpiType.INT, List.of(1)), "1 values");
    assertThat(world.allGatherAsync(MpiType.INT, world.rank()).await()).containsExactly(0, 1);
  }

  /** Nothing is to be moved, so the other rank's collective ends at once. */
  @MpiTest(jvmArgs = CHECKED)
  void anAsyncCollectiveThatOneRefusesFailsTheOthersRequests(Communicator world) {
    try (Communicator copy = world.duplicate()) {
      MpiBuffer<Integer> data = world.rank() == 1 ? null : MpiBuffer.of(new int[0]);

      assertRefused(() -> copy.broadcastAsync(data, 0).await(), "on rank 1: the data is null");
      assertRefused(copy::barrierAsync, "only some ranks refused");
      assertThat(copy.allGather(MpiType.INT, copy.rank())).containsExactly(0, 1);
    }
  }

  /** The ranks are isolated, since a message stays unreceived. */
  @MpiTest(jvmArgs = CHECKED, isolated = true)
  void theDataOfARefusedAsyncCollectiveReachesNoLaterCall(Communicator world) {
    try (Communicator copy = world.duplicate()) {
      MpiBuffer<Integer> data = world.rank() == 1 ? null : MpiBuffer.of(new int[] {111});
      assertRefused(() -> copy.broadcastAsync(data, 0).await(), "on rank 1: the data is null");
      assertRefused(copy::duplicate, "only some ranks refused");
      assertRefused(
          () -> copy.allReduce(MpiType.STRING, "x", Op.of(String::concat)),
          "only some ranks refused");
    }
    try (Communicator next = world.duplicate()) {
      int[] data = {world.rank() == 0 ? 222 : 0};
      next.broadcastAsync(MpiBuffer.of(data), 0).await();
      assertThat(data).containsExactly(222);
    }
  }
}
