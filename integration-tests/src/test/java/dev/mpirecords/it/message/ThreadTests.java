package dev.mpirecords.it.message;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.it.message.Ring.next;
import static dev.mpirecords.it.message.Ring.previous;
import static dev.mpirecords.it.message.Threads.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

interface ThreadTests {
  MpiType<int[]> INTS = MpiType.of(int[].class);

  private static int[] numbered(int stream, int sequence) {
    // Every tenth message is past any library's eager limit.
    int[] message = new int[sequence % 10 == 0 ? 20_000 : 2];
    message[0] = stream;
    message[message.length - 1] = sequence;
    return message;
  }

  @MpiTest(ranks = 2)
  default void threadsThatReceiveFromAnySourceEachGetWholeMessages(Communicator world)
      throws Exception {
    if (world.rank() == 0) {
      for (int length = 1; length <= 200; length++) {
        world.send(MpiType.INT.list(), Collections.nCopies(length * 13, length), 1, 1);
      }
      return;
    }
    Callable<List<List<Integer>>> half =
        () ->
            IntStream.range(0, 100)
                .mapToObj(_ -> world.receive(MpiType.INT.list(), ANY_SOURCE, 1))
                .toList();
    FutureTask<List<List<Integer>>> other = start(false, half);
    List<List<Integer>> all = new ArrayList<>(half.call());
    all.addAll(other.get());
    assertThat(all)
        .allMatch(list -> list.equals(Collections.nCopies(list.getFirst() * 13, list.getFirst())));
    assertThat(all.stream().map(List::getFirst).distinct()).hasSize(200);
  }

  @MpiTest(ranks = 2, timeoutSeconds = 120)
  default void platformThreadsVirtualThreadsAndFuturesLoseAndReorderNothing(Communicator world)
      throws Exception {
    int messages = 60;
    List<FutureTask<?>> tasks = new ArrayList<>();
    for (int s = 0; s < 12; s++) {
      int stream = s;
      tasks.add(
          start(
              stream > 0,
              () -> {
                Random random = new Random(stream);
                for (int i = 0; i < messages; i++) {
                  int[] message = numbered(stream, i);
                  switch (random.nextInt(3)) {
                    case 0 -> world.send(INTS, message, next(world), stream);
                    case 1 -> world.send(MpiBuffer.of(message), next(world), stream);
                    default ->
                        world.sendAsync(INTS, message, next(world), stream).toFuture().join();
                  }
                }
                return null;
              }));
      tasks.add(
          start(
              stream != 1,
              () -> {
                Random random = new Random(-stream);
                for (int i = 0; i < messages; i += 2) {
                  var first = world.receiveAsync(INTS, previous(world), stream).toFuture();
                  int[] second = new int[2];
                  switch (random.nextInt(3)) {
                    case 0 -> second = world.receive(INTS, ANY_SOURCE, stream);
                    case 1 -> world.receive(MpiBuffer.of(second), previous(world), stream);
                    default ->
                        world.receiveAsync(MpiBuffer.of(second), previous(world), stream).await();
                  }
                  assertThat(first.join()).isEqualTo(numbered(stream, i));
                  assertThat(second).isEqualTo(numbered(stream, i + 1));
                }
                return null;
              }));
    }
    for (FutureTask<?> task : tasks) {
      task.get();
    }
  }

  /** Nothing is sent until every thread has begun, so threads that held a carrier would hang. */
  @MpiTest(ranks = 2, timeoutSeconds = 120)
  default void tenThousandVirtualThreadsEachWaitOnTheirOwnTag(Communicator world) throws Exception {
    int threads = 10_000;
    CountDownLatch begun = new CountDownLatch(threads);
    List<FutureTask<Integer>> waiting =
        IntStream.range(0, threads)
            .mapToObj(
                tag ->
                    start(
                        true,
                        () -> {
                          begun.countDown();
                          return world.receive(MpiType.INT, previous(world), tag);
                        }))
            .toList();
    // A message that nobody wants yet lies in front of all the others.
    world.send(MpiType.INT, -1, next(world), threads);
    begun.await();
    List<Integer> tags = new ArrayList<>(IntStream.range(0, threads).boxed().toList());
    Collections.shuffle(tags, new Random(5));
    for (int tag : tags) {
      world.send(MpiType.INT, 3 * tag, next(world), tag);
    }
    for (int tag = 0; tag < threads; tag++) {
      assertThat(waiting.get(tag).get()).isEqualTo(3 * tag);
    }
    assertThat(world.receive(MpiType.INT, previous(world), threads)).isEqualTo(-1);
  }

  @MpiTest(ranks = 1)
  default void interruptingAWaitingReceiveLosesNoMessage(Communicator world) throws Exception {
    int cancelled = 0;
    for (int round = 0; round < 300; round++) {
      FutureTask<Integer> receive = new FutureTask<>(() -> world.receive(MpiType.INT, 0, 1));
      Thread thread = Thread.startVirtualThread(receive);
      // Even rounds race the interrupt with the message; odd ones interrupt a parked thread.
      if (round % 2 == 1) {
        while (thread.getState() != Thread.State.WAITING) {
          Thread.onSpinWait();
        }
        thread.interrupt();
        thread.join();
      }
      var send = world.sendAsync(MpiType.INT, round, 0, 1);
      thread.interrupt();
      int value;
      try {
        value = receive.get();
      } catch (ExecutionException e) {
        assertThat(e).hasCauseInstanceOf(MpiInterruptedException.class);
        cancelled++;
        value = world.receive(MpiType.INT, 0, 1);
      }
      assertThat(value).isEqualTo(round);
      send.await();
    }
    assertThat(cancelled).isGreaterThanOrEqualTo(150);
  }

  /** The count decides how often the emissary polls, so a rest would keep it busy for good. */
  @MpiTest(ranks = 1)
  default void largeRequestsCountAsBulkUntilTheyEnd(Communicator world) {
    try (MpiBuffer<Integer> from = MpiType.INT.allocate(1 << 20);
        MpiBuffer<Integer> to = MpiType.INT.allocate(1 << 20)) {
      Request<?> cancelled = world.receiveAsync(to, 0, 1);
      assertThat(Outstanding.bulkBytes()).isEqualTo(4 << 20);
      assertThat(cancelled.cancel()).isTrue();
      Request<?> send = world.sendAsync(from, 0, 1);
      Request<?> broadcast = world.broadcastAsync(from, 0);
      assertThat(Outstanding.bulkBytes()).isEqualTo(8 << 20);
      world.receive(to, 0, 1);
      Request.awaitAll(send, broadcast);
      assertThat(Outstanding.bulkBytes()).isZero();
    }
  }

  @MpiTest(ranks = 1)
  default void aFutureThatTimesOutLeavesItsMessageForTheNextReceive(Communicator world) {
    var buffer = world.receiveAsync(Ring.nativeInt(), 0, 1).toFuture();
    var value = world.receiveAsync(MpiType.INT, 0, 1).toFuture();

    assertThatThrownBy(buffer.orTimeout(1, TimeUnit.MILLISECONDS)::join)
        .hasCauseInstanceOf(TimeoutException.class);
    assertThat(value.completeOnTimeout(-1, 1, TimeUnit.MILLISECONDS).join()).isEqualTo(-1);
    assertThat(world.sendReceive(MpiType.INT, 7, 0, 1, MpiType.INT, 0, 1)).isEqualTo(7);
  }

  @MpiTest(ranks = 2)
  default void theFutureOfACollectiveTimesOutAndItsRequestGoesOn(Communicator world) {
    if (world.rank() == 1) {
      world.receive(MpiType.INT, 0, 1);
    }
    Request<List<Integer>> ranks = world.allGatherAsync(MpiType.INT, world.rank());
    if (world.rank() == 0) {
      assertThatThrownBy(ranks.toFuture().orTimeout(1, TimeUnit.MILLISECONDS)::join)
          .hasCauseInstanceOf(TimeoutException.class);
      world.send(MpiType.INT, 0, 1, 1);
    }
    assertThat(ranks.await()).containsExactly(0, 1);
  }
}
