package dev.mpirecords.it.message;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static dev.mpirecords.it.message.Ring.PARTICLE;
import static dev.mpirecords.it.message.Ring.next;
import static dev.mpirecords.it.message.Ring.previous;
import static dev.mpirecords.it.support.Particle.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Message;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.LongStream;

interface RequestTests {
  MpiType<long[]> LONGS = MpiType.of(long[].class);

  @MpiTest(ranks = {1, 2, 3, 4})
  default void postedReceivesLetLargeBlockingSendsAndBarriersThrough(Communicator world) {
    long[] tenMegabytes = LongStream.range(0, 1_310_720).map(i -> i + world.rank()).toArray();
    Request<long[]> first = world.receiveAsync(LONGS, previous(world), 1);
    Request<Message<Particle>> second = world.receiveMessageAsync(PARTICLE, previous(world), 1);
    world.send(LONGS, tenMegabytes, next(world), 1);
    world.sendSynchronous(PARTICLE, numbered(world.rank()), next(world), 1);
    world.barrier();
    assertThat(second.await())
        .isEqualTo(new Message<>(numbered(previous(world)), previous(world), 1));
    assertThat(first.await())
        .isEqualTo(LongStream.range(0, 1_310_720).map(i -> i + previous(world)).toArray());
  }

  /** Receive i can take message i, so by MPI's rule it must, though later ones could too. */
  @MpiTest(ranks = 2)
  default void valueAndBufferReceivesMatchInPostingOrder(Communicator world) {
    Random random = new Random(11);
    for (int round = 0; round < 50; round++) {
      int[] tags = random.ints(12, 0, 3).toArray();
      int[] wanted =
          Arrays.stream(tags).map(tag -> random.nextInt(3) == 0 ? ANY_TAG : tag).toArray();
      int[] sources = random.ints(tags.length, ANY_SOURCE, 1).toArray();
      long asValue = random.nextLong();
      if (world.rank() == 0) {
        for (int i = 0; i < tags.length; i++) {
          world.send(MpiType.INT, i, 1, tags[i]);
        }
      } else {
        assertThat(receiveAll(world, sources, wanted, asValue)).isSorted().hasSameSizeAs(tags);
      }
      world.barrier();
    }
  }

  @MpiTest(ranks = 2)
  default void aReceiveFromAnyRankIsNotOvertakenByOneThatNamesTheSender(Communicator world) {
    int peer = 1 - world.rank();
    MpiBuffer<Integer> early = Ring.nativeInt();
    MpiBuffer<Integer> late = Ring.nativeInt();
    Request<Status> fromAny = world.receiveAsync(early, ANY_SOURCE, 1);
    Request<Status> fromPeer = world.receiveAsync(late, peer, 1);
    world.barrier();
    world.send(MpiType.INT, 1, peer, 1);
    world.send(MpiType.INT, 2, peer, 1);
    Request.awaitAll(fromAny, fromPeer);

    assertThat(List.of(early.get(0), late.get(0))).containsExactly(1, 2);
  }

  private static List<Integer> receiveAll(
      Communicator world, int[] sources, int[] tags, long asValue) {
    List<Supplier<Integer>> results = new ArrayList<>();
    for (int i = 0; i < tags.length; i++) {
      if ((asValue >> i & 1) == 1) {
        results.add(world.receiveAsync(MpiType.INT, sources[i], tags[i])::await);
      } else {
        MpiBuffer<Integer> cell = Ring.nativeInt();
        Request<Status> request = world.receiveAsync(cell, sources[i], tags[i]);
        results.add(() -> cell.get(request.await().count() - 1));
      }
    }
    List<Integer> received = new ArrayList<>();
    results.reversed().forEach(result -> received.addFirst(result.get()));
    return received;
  }

  @MpiTest(ranks = 2)
  default void laterBlockingReceivesAndProbesDoNotOvertake(Communicator world) {
    for (int round = 0; round < 200; round++) {
      if (world.rank() == 0) {
        world.send(MpiType.INT, 1, 1, 5);
        world.send(MpiType.INT.list(), List.of(2, 2), 1, 5);
        world.receive(MpiType.INT, 1, 6);
      } else {
        Request<Integer> early = world.receiveAsync(MpiType.INT, ANY_SOURCE, ANY_TAG);
        assertThat(world.tryProbe(0, 5).map(status -> status.count(MpiType.INT)).orElse(2L))
            .isEqualTo(2);
        assertThat(world.probe(0, 5).count(MpiType.INT)).isEqualTo(2);
        assertThat(world.receive(MpiType.INT.list(), 0, 5)).containsExactly(2, 2);
        assertThat(early.await()).isEqualTo(1);
        world.send(MpiType.INT, 0, 0, 6);
      }
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void aCancelledReceiveLeavesItsMessageForTheNext(Communicator world) {
    Request<Status> buffer = world.receiveAsync(Ring.nativeInt(), previous(world), 1);
    Request<Integer> value = world.receiveAsync(MpiType.INT, previous(world), 1);
    CompletableFuture<Integer> future =
        world.receiveAsync(MpiType.INT, previous(world), 1).toFuture();
    assertThat(value.test()).isFalse();
    assertThat(List.of(value.cancel(), buffer.cancel(), future.cancel(true))).containsOnly(true);
    assertThatThrownBy(value::await).isInstanceOf(CancellationException.class);
    world.barrier();

    Request<Integer> kept = world.receiveAsync(MpiType.INT, previous(world), 1);
    world.sendSynchronous(MpiType.INT, world.rank(), next(world), 1);
    world.barrier();
    assertThat(kept.cancel()).isFalse();
    assertThat(kept.await()).isEqualTo(previous(world));
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void awaitAnyGivesEachIndexOnceAsItsMessageComes(Communicator world) {
    List<Request<Integer>> requests = new ArrayList<>();
    for (int tag = 0; tag < 3; tag++) {
      requests.add(world.receiveAsync(MpiType.INT, world.rank(), tag));
    }
    for (int tag : new int[] {2, 0, 1}) {
      world.send(MpiType.INT, 10 * tag, world.rank(), tag);
      assertThat(Request.awaitAny(requests)).isEqualTo(tag);
    }
    assertThat(Request.awaitAll(requests)).containsExactly(0, 10, 20);
    assertThatThrownBy(() -> Request.awaitAny(requests)).isInstanceOf(MpiUsageException.class);
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void aFuturesCallbackMayBlockAndCommunicate(Communicator world) {
    CompletableFuture<String> relayed =
        world
            .receiveAsync(MpiType.STRING, previous(world), 1)
            .toFuture()
            .thenApply(
                text ->
                    Thread.currentThread().getName()
                        + text
                        + world.receive(MpiType.STRING, previous(world), 2));
    world.barrier();
    world.sendAsync(MpiType.STRING, ":a", next(world), 1).toFuture().join();
    world.sendSynchronous(MpiType.STRING, "b", next(world), 2);
    assertThat(relayed.join()).endsWith(":ab").doesNotContain("emissary");
  }

  @MpiTest(ranks = 2)
  default void aPendingRequestKeepsItsMemory(Communicator world) {
    long[] expected = LongStream.range(0, 500_000).toArray();
    if (world.rank() == 0) {
      Request<?> dropped =
          world.sendAsync(
              MpiType.LONG.wrap(Arena.ofAuto().allocateFrom(ValueLayout.JAVA_LONG, expected)),
              1,
              1);
      MpiBuffer<Long> held = MpiType.LONG.allocate(1);
      Request<Status> reply = world.receiveAsync(held.slice(0, 1), 1, 2);
      System.gc();
      assertThatThrownBy(held::close)
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContaining("still using");
      world.barrier();
      Request.awaitAll(dropped, reply);
      assertThat(held.get(0)).isEqualTo(9);
      held.close();
    } else {
      world.barrier();
      assertThat(world.receive(LONGS, 0, 1)).isEqualTo(expected);
      world.send(MpiType.LONG, 9L, 0, 2);
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void persistentRequestsSendWhatTheBufferHoldsEachRound(Communicator world) {
    try (MpiBuffer<Integer> offHeap = MpiType.INT.allocate(2)) {
      for (MpiBuffer<Integer> memory : List.of(offHeap, MpiBuffer.of(new int[2]))) {
        try (PersistentRequest<?> send = world.persistentSend(memory.slice(0, 1), next(world), 1);
            PersistentRequest<Status> receive =
                world.persistentReceive(memory.slice(1, 1), previous(world), 1)) {
          for (int round = 0; round < 3; round++) {
            memory.set(0, 10 * round + world.rank());
            Request<Status> received = receive.start();
            assertThatThrownBy(receive::start).hasMessageContaining("last round is pending");
            world.barrier();
            Request.awaitAll(send.start(), received);
            assertThat(memory.get(1)).isEqualTo(10 * round + previous(world));
            world.barrier();
          }
        }
      }
    }
  }
}
