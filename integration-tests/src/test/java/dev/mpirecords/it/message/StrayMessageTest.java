package dev.mpirecords.it.message;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Messages that nobody has asked for yet lie in front of those that many receives wait for. */
@Tag("per-library")
class StrayMessageTest {
  private static final int STRAY = 30_000;

  private static List<Request<Integer>> waitOnTags(Communicator on, int tags) {
    return IntStream.range(0, tags).mapToObj(tag -> on.receiveAsync(MpiType.INT, 0, tag)).toList();
  }

  /** Answers the last receive through the emissary, which must pass the strays to find it. */
  private static void passTheStrays(Communicator on, List<Request<Integer>> waiting) {
    Request<?> sent = on.sendAsync(MpiType.INT, 0, 0, waiting.size() - 1);
    waiting.getLast().toFuture().join();
    sent.await();
  }

  private static long emissaryGarbage() {
    Thread emissary =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("mpi-emissary"))
            .findAny()
            .orElseThrow();
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean())
        .getThreadAllocatedBytes(emissary.threadId());
  }

  /** Looking behind a stray lists every waiting tag, at four bytes each, for every message. */
  @MpiTest(ranks = 1)
  void aStrayDoesNotMakeEachMessageCostALookAtEveryReceive(Communicator world) {
    int tags = 4_000;
    int messages = 200;
    try (Communicator own = world.duplicate()) {
      Request<?> stray = own.sendAsync(MpiType.INT, -1, 0, STRAY);
      List<Request<Integer>> waiting = waitOnTags(own, tags);
      passTheStrays(own, waiting);
      long before = emissaryGarbage();
      for (int tag = messages; tag > 0; tag--) {
        CompletableFuture<Integer> received = waiting.get(tag).toFuture();
        own.send(MpiType.INT, tag, 0, tag);
        assertThat(received.join()).isEqualTo(tag);
      }
      assertThat((emissaryGarbage() - before) / messages).isLessThan(tags);
      waiting.forEach(Request::cancel);
      assertThat(own.receive(MpiType.INT, 0, STRAY)).isEqualTo(-1);
      stray.await();
    }
  }

  @MpiTest(ranks = 1)
  @Tag("transport")
  void straysKeepTheirOrderForEveryKindOfReceive(Communicator world) {
    try (Communicator own = world.duplicate()) {
      List<Request<Integer>> waiting = waitOnTags(own, 50);
      List<Request<?>> sends = new ArrayList<>();
      Receiving[] ways = Receiving.values();
      for (int i = 0; i < ways.length; i++) {
        sends.add(own.sendAsync(MpiType.INT, i, 0, STRAY + i % 3));
      }
      passTheStrays(own, waiting);
      waiting.forEach(Request::cancel);
      sends.add(own.sendAsync(MpiType.INT, -1, 0, STRAY));
      try (MpiBuffer<Integer> cell = MpiType.INT.allocate(1)) {
        for (int i = 0; i < ways.length; i++) {
          int tag = i % 2 == 0 ? ANY_TAG : STRAY + i % 3;
          ways[i].receive(own, cell, i % 3 == 0 ? ANY_SOURCE : 0, tag);
          assertThat(cell.get(0)).isEqualTo(i);
        }
      }
      assertThat(own.receive(MpiType.INT, 0, STRAY)).isEqualTo(-1);
      sends.forEach(Request::await);
    }
  }

  @MpiTest(ranks = 1)
  @Tag("transport")
  void aThreadThatIsBlockedInsideMpiStillGetsItsMessage(Communicator world) throws Exception {
    for (int round = 0; round < 20; round++) {
      try (Communicator own = world.duplicate()) {
        FutureTask<Integer> blocked = new FutureTask<>(() -> own.receive(MpiType.INT, 0, STRAY));
        Threads.awaitBlocked(Thread.ofPlatform().start(blocked));
        List<Request<Integer>> waiting = waitOnTags(own, 50);
        own.send(MpiType.INT, round, 0, STRAY);
        assertThat(blocked.get()).isEqualTo(round);
        assertThat(waiting).allMatch(Request::cancel);
      }
    }
  }

  /** Setting all of them aside would take several times this heap. */
  @MpiTest(jvmArgs = "-Xmx32m")
  @Tag("once")
  @Tag("slow")
  void aFloodOfStraysDoesNotFillTheHeap(Communicator world) {
    int flood = 150_000;
    try (Communicator own = world.duplicate()) {
      if (own.rank() == 0) {
        // MPI buffers messages as small as these.
        for (int i = 0; i < flood; i++) {
          own.send(MpiType.INT, i, 1, STRAY);
        }
        own.barrier();
        own.send(MpiType.INT, 0, 1, 0);
        return;
      }
      List<Request<Integer>> waiting = waitOnTags(own, 50);
      own.barrier();
      waiting.getFirst().toFuture().join();
      waiting.forEach(Request::cancel);

      for (int i = 0; i < flood; i++) {
        assertThat(own.receive(MpiType.INT, 0, STRAY)).isEqualTo(i);
      }
    }
  }

  @MpiTest(ranks = 1)
  void nativeCodeThatHasTheHandleStillFindsItsMessage(Communicator world) {
    try (Communicator own = world.duplicate()) {
      long handle = own.handle();
      Request<?> stray = own.sendAsync(MpiType.INT, -1, 0, STRAY);
      List<Request<Integer>> waiting = waitOnTags(own, 50);
      passTheStrays(own, waiting);
      assertThat(MessageCalls.tryProbe(0, STRAY, handle, new Envelope())).isTrue();
      waiting.forEach(Request::cancel);
      own.receive(MpiType.INT, 0, STRAY);
      stray.await();
    }
  }
}
