package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Checks.rootOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.collective.Refusals;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Bad input that the ranks catch, after which the communicator must work as before. */
interface RefusalCases {
  private static MpiBuffer<Integer> ints(int count) {
    return MpiBuffer.of(new int[count]);
  }

  private static void assertStillInStep(Communicator world) {
    assertThat(world.allGather(MpiType.INT, world.rank())).isEqualTo(listOf(world.size(), r -> r));
  }

  @OnOneToFourRanks
  default void aRootOutOfRangeIsRefusedOnAllRanks(Communicator world) {
    for (int root : new int[] {-1, world.size()}) {
      for (ThrowingCallable call :
          List.<ThrowingCallable>of(
              () -> world.broadcast(MpiType.STRING, "x", root),
              () -> world.gatherAsync(MpiType.INT, 1, root),
              () -> world.scatter(ints(4), ints(1), root))) {
        assertThatThrownBy(call)
            .isInstanceOf(MpiCallException.class)
            .hasMessageContainingAll("MPI_ERR_ROOT", "The root is " + root);
      }
    }
    assertStillInStep(world);
  }

  @OnOneToFourRanks
  default void valuesThatAllRanksRefuseAlikeLeaveThemInStep(Communicator world) {
    int size = world.size();
    assertRefused(
        () -> world.allToAll(MpiType.INT, listOf(size + 1, i -> i)),
        "allToAll on rank " + world.rank(),
        size + 1 + " values for " + size + " ranks");
    assertRefused(() -> world.allToAll(MpiType.STRING, List.of()), "0 values for " + size);
    assertRefused(() -> world.allGather(GrainMpi.TYPE, null), "the value is null");
    assertRefused(() -> world.allGatherAsync(MpiType.STRING, "x"), "String", "blocking verb");
    assertStillInStep(world);
  }

  @OnOneToFourRanks
  default void buffersThatAllRanksRefuseAlikeLeaveThemInStep(Communicator world) {
    int size = world.size();
    Blocks twos = Blocks.even(2L * size, size);
    MpiBuffer<Integer> all = ints(2 * size);
    MpiBuffer<Integer> closed = MpiType.INT.allocate(2);
    closed.close();

    assertRefused(() -> world.allGather(ints(2), ints(2 * size - 1)), "too short");
    assertRefused(() -> world.allGather(ints(2), all, twos.at(offsets(size, 1, 2))), "too short");
    assertRefused(() -> world.allToAll(ints(1), twos, all, twos), "too short");
    assertRefused(() -> world.allGather(all.slice(0, 2), all), "overlap", "InPlace");
    assertRefused(() -> world.allToAllAsync(all, twos, all, twos), "overlap");
    assertRefused(() -> world.allGather(ints(3), all, twos), "sends 3", "expect 2");
    assertRefused(() -> world.allGather(ints(2), all, Blocks.even(2, size + 1)), "blocks for");
    assertRefused(() -> world.allGather(ints(1), MpiBuffer.of(new long[size])), "one type");
    assertRefused(() -> world.allGather(closed, all), "closed");
    assertRefused(() -> world.allGather(ints(2), all, null), "Blocks argument is null");
    if (size > 1) {
      assertRefused(() -> world.allToAll(ints(size + 1), all), "does not divide");
      assertRefused(() -> world.allGatherInPlace(all, twos.at(offsets(size, 0, 1))), "overlap");
    }
    assertStillInStep(world);
  }

  private static long[] offsets(int size, int first, int step) {
    return LongStream.range(0, size).map(i -> first + step * i).toArray();
  }

  @OnOneToFourRanks
  default void aRootThatRefusesItsBuffersCanTryAgainWhileTheOthersWait(Communicator world) {
    int size = world.size();
    int root = rootOf(world);
    int[] received = {0};
    if (world.rank() == root) {
      assertRefused(() -> world.scatter(null, ints(1), root), "send buffer is null");
      assertRefused(() -> world.scatter(ints(size + 1), ints(1), root), "must have " + size);
    }
    world.scatter(
        MpiBuffer.of(IntStream.range(5, 5 + size).toArray()), MpiBuffer.of(received), root);

    assertThat(received).containsExactly(5 + world.rank());
  }

  @OnOneToFourRanks
  default void withAVariableSizeValueEveryReceiverLearnsWhyOneRankRefused(Communicator world) {
    int culprit = rootOf(world);
    boolean guilty = world.rank() == culprit;
    String who = guilty ? "on rank " + culprit : "rank " + culprit + " refused";
    List<String> values = listOf(guilty ? 9 : world.size(), i -> "x");

    assertRefused(() -> world.allToAll(MpiType.STRING, values), who, "9 values");
    assertRefused(() -> world.scatter(MpiType.STRING, values, culprit), who, "9 values");
    assertRefused(() -> world.broadcast(MpiType.STRING, null, culprit), who, "is null");
    ValueCases.Note note = new ValueCases.Note(guilty ? null : "x", List.of(), Optional.empty());
    MpiType<ValueCases.Note> type = MpiType.of(ValueCases.Note.class);
    assertThatThrownBy(() -> world.allGather(type, note))
        .isInstanceOf(guilty ? MpiValueException.class : MpiUsageException.class)
        .hasMessageContaining("text");
    if (guilty || world.rank() == 0) {
      assertThatThrownBy(() -> world.gather(type, note, 0)).hasMessageContaining("text");
    } else {
      assertThat(world.gather(type, note, 0)).isEmpty();
    }
    assertStillInStep(world);
  }

  @MpiTest(ranks = 2)
  default void aBarrierOfTheWorldSettlesARefusalOnAnotherCommunicator(Communicator world) {
    try (Communicator copy = world.duplicate()) {
      assertRefused(() -> copy.allGather(ints(2), ints(1)), "too short");
      Mpi.self().barrier();
      assertThat(Refusals.any()).isTrue();
      world.barrier();
      assertThat(Refusals.any()).isFalse();
    }
  }

  @MpiTest(ranks = 2)
  default void aRefusalIsForgottenOnceTheJobHasGoneOnWithoutItsCommunicator(Communicator world) {
    world.barrier();
    try (Communicator copy = world.duplicate()) {
      assertRefused(() -> copy.allGather(ints(2), ints(1)), "too short");
    }
    assertStillInStep(world);
    assertThat(Refusals.any()).isFalse();
  }

  @MpiTest(ranks = 2)
  default void collectivesAfterARefusalStartNoThreads(Communicator world) {
    try (Communicator copy = world.duplicate()) {
      assertRefused(() -> copy.allGather(ints(2), ints(1)), "too short");
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      long before = threads.getTotalStartedThreadCount();
      for (int i = 0; i < 40; i++) {
        assertStillInStep(world);
      }
      assertThat(threads.getTotalStartedThreadCount() - before).isLessThan(20);
    }
  }
}
