package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.listOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Group;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.ThreadLevel;
import dev.mpirecords.WireMode;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Handles;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Making, wrapping and closing communicators, and what {@link Mpi} says about the job. */
interface CommunicatorCases {
  private static List<Integer> members(Communicator part) {
    return part.allGather(MpiType.INT, Mpi.world().rank());
  }

  @OnOneToFourRanks
  default void aDuplicateKeepsItsMessagesApart(Communicator world) {
    int next = (world.rank() + 1) % world.size();
    try (Communicator copy = world.duplicate()) {
      Request<Void> first = world.sendAsync(MpiType.INT, 1, next, 0);
      Request<Void> second = copy.sendAsync(MpiType.INT, 2, next, 0);

      assertThat(copy.receive(MpiType.INT, Communicator.ANY_SOURCE, 0)).isEqualTo(2);
      assertThat(world.receive(MpiType.INT, Communicator.ANY_SOURCE, 0)).isEqualTo(1);
      assertThat(copy.group()).isEqualTo(world.group());
      Request.awaitAll(first, second);
    }
  }

  @OnOneToFourRanks
  default void splitGroupsByColorAndOrdersByKey(Communicator world) {
    int me = world.rank();
    List<Integer> expected =
        listOf(world.size(), r -> r).reversed().stream().filter(r -> r % 2 == me % 2).toList();
    assertRefused(() -> world.split(-1, 0), "color is -1", "OptionalInt.empty()");
    try (Communicator half = world.split(me % 2, -me)) {
      assertThat(members(half)).isEqualTo(expected);
      assertThat(half.group().worldRanks()).isEqualTo(expected);
      assertThat(half.rank()).isEqualTo(expected.indexOf(me));
      assertThat(half.size()).isEqualTo(expected.size());
    }
  }

  @OnOneToFourRanks
  default void aRankCanOptOutOfASplit(Communicator world) {
    if (world.rank() == 0) {
      assertThat(world.split(OptionalInt.empty(), 0)).isEmpty();
    } else {
      try (Communicator workers = world.split(3, 0)) {
        assertThat(members(workers)).isEqualTo(listOf(world.size() - 1, i -> i + 1));
      }
    }
  }

  @OnOneToFourRanks
  default void ranksOnOneMachineShareMemoryAndAName(Communicator world) {
    try (Communicator node = world.splitBySharedMemory()) {
      assertThat(node.group()).isEqualTo(world.group());
      assertThat(node.allGather(MpiType.STRING, Mpi.processorName()))
          .containsOnly(Mpi.processorName())
          .doesNotContain("");
    }
  }

  @OnOneToFourRanks
  default void aGroupBecomesACommunicatorInItsOrder(Communicator world) {
    int last = world.size() - 1;
    Group ends = world.group().include(last).union(world.group().include(0));
    Optional<Communicator> made = world.create(ends);

    assertThat(made.isPresent()).isEqualTo(world.rank() == 0 || world.rank() == last);
    assertThat(ends.rank().isPresent()).isEqualTo(made.isPresent());
    if (made.isPresent()) {
      try (Communicator pair = made.get()) {
        assertThat(members(pair)).isEqualTo(last == 0 ? List.of(0) : List.of(last, 0));
        assertThat(ends.rank()).hasValue(pair.rank());
      }
    }
    assertThat(world.create(ends.difference(ends))).isEmpty();
  }

  @MpiTest(ranks = 4)
  default void groupOperationsKeepMpisOrder(Communicator world) {
    Group all = world.group();
    Group a = all.include(3, 0, 1);
    Group b = all.include(2, 1, 3);

    assertThat(a.union(b).worldRanks()).containsExactly(3, 0, 1, 2);
    assertThat(a.intersection(b).worldRanks()).containsExactly(3, 1);
    assertThat(a.difference(b).worldRanks()).containsExactly(0);
    assertThat(a.exclude(1).worldRanks()).containsExactly(3, 1);
    assertThat(a.translate(0, b)).hasValue(2);
    assertThat(a.translate(1, b)).isEmpty();
    assertRefused(() -> a.include(3), "no rank 3");
    assertRefused(() -> a.include(1, 1), "named twice");
    assertRefused(() -> Mpi.self().create(all), "not in this communicator");
  }

  @MpiTest(ranks = 2)
  default void closingWaitsForPendingRequestsAndRefusesNewCalls(Communicator world) {
    int peer = 1 - world.rank();
    Communicator copy = world.duplicate();
    Communicator alias = Communicator.wrap(copy.handle());
    Request<Integer> receive = copy.receiveAsync(MpiType.INT, peer, 0);
    copy.send(MpiType.INT, world.rank(), peer, 0);
    alias.close();
    alias.barrier();
    copy.close();
    copy.close();

    assertThat(receive.await()).isEqualTo(peer);
    assertRefused(copy::barrier, "barrier", "closed");
    assertRefused(copy::handle, "closed");
    assertRefused(alias::duplicate, "closed");
    world.close();
    world.barrier();
  }

  /** MPICH has room for about 2,000 communicators at a time. */
  @MpiTest(ranks = 1)
  default void closingGivesTheNativeHandleBack(Communicator world) {
    int before = Handles.settled(world);
    for (int i = 0; i < 2500; i++) {
      world.create(world.group()).orElseThrow().close();
    }

    assertThat(Handles.settled(world)).isEqualTo(before);
  }

  @MpiTest(ranks = 1)
  default void wrapRefusesWhatIsPlainlyNoCommunicator(Communicator world) {
    Communicator closed = world.duplicate();
    long stale = closed.handle();
    closed.close();
    long datatype = Datatype.of(MpiType.INT).handle();
    for (long handle : new long[] {0, 1, -1, 42, 0x12345678, 0x7fff_0000_1000L, datatype, stale}) {
      assertRefused(() -> Communicator.wrap(handle), "0x" + Long.toHexString(handle));
    }
    assertThat(Communicator.wrap(world.handle())).isSameAs(world);
    assertThat(Communicator.wrap(Mpi.self().handle())).isSameAs(Mpi.self());
  }

  @MpiTest(ranks = 1)
  default void aReceiveThroughAWrappedHandleDoesNotOvertakeAnEarlierOne(Communicator world) {
    try (Communicator made = world.duplicate();
        OwnedHandle foreign = CommunicatorCalls.duplicate(world.handle())) {
      for (Communicator first : List.of(made, Communicator.wrap(foreign.value()))) {
        Communicator second = Communicator.wrap(first.handle());
        Request<Integer> earlier = first.receiveAsync(MpiType.INT, 0, 0);
        int[] cell = new int[1];
        Request<?> later = second.receiveAsync(MpiBuffer.of(cell), 0, 0);
        first.send(MpiType.INT, 1, 0, 0);
        first.send(MpiType.INT, 2, 0, 0);
        later.await();

        assertThat(List.of(earlier.await(), cell[0])).containsExactly(1, 2);
      }
    }
  }

  @MpiTest(ranks = 2)
  default void reducingThroughFreshWrappersLeaksNoCommunicator(Communicator world) {
    try (OwnedHandle foreign = CommunicatorCalls.duplicate(world.handle())) {
      Communicator kept = Communicator.wrap(foreign.value());
      int before = OwnedHandle.liveCount();
      for (int i = 0; i < 3; i++) {
        Communicator wrapped = world.rank() == 0 ? kept : Communicator.wrap(foreign.value());
        assertThat(wrapped.allReduce(MpiType.STRING, "r" + world.rank(), Op.of(String::concat)))
            .isEqualTo("r0r1");
      }

      assertThat(OwnedHandle.liveCount()).isEqualTo(before);
    }
  }

  @MpiTest(ranks = 2)
  default void mpiDescribesTheJob(Communicator world) throws InterruptedException {
    assertThat(members(Mpi.self())).containsExactly(world.rank());
    assertThat(Mpi.applicationNumber()).isZero();
    assertThat(Mpi.libraryVersion()).containsPattern("Open MPI|MPICH|MVAPICH|Intel");
    assertThat(Mpi.threadLevel()).isEqualTo(ThreadLevel.MULTIPLE);
    assertThat(Mpi.wireMode())
        .isEqualTo(MpiUnderTest.isBytesMode() ? WireMode.BYTES : WireMode.DATATYPE);
    double start = Mpi.time();
    Thread.sleep(20);
    assertThat(Mpi.time() - start).isBetween(0.015, 15.0);
  }
}
