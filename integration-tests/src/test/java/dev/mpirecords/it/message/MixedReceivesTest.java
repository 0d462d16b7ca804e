package dev.mpirecords.it.message;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static dev.mpirecords.it.message.Ring.PARTICLE;
import static dev.mpirecords.it.message.Ring.next;
import static dev.mpirecords.it.message.Ring.particles;
import static dev.mpirecords.it.message.Ring.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/**
 * Many threads compete for the same messages, and each picks a way to receive at random. No message
 * may be lost or repeated, and each thread must see its own in the order of sending.
 */
@Tag("transport")
class MixedReceivesTest {
  private static final long SEED = 20_240_611;
  private static final int THREADS = 12;
  private static final int MESSAGES_EACH = 30;
  private static final int LONGEST = 1_500;

  /** Enough for messages that nobody wants yet to be set aside. */
  private static final int BYSTANDERS = 40;

  @MpiTest(timeoutSeconds = 60)
  void threadsThatShareTagsLoseRepeatAndReorderNothing(Communicator world) throws Exception {
    compete(world, 4, false);
  }

  @MpiTest(timeoutSeconds = 60)
  void threadsThatTakeAnyTagLoseRepeatAndReorderNothing(Communicator world) throws Exception {
    compete(world, 1, true);
  }

  private static void compete(Communicator world, int tags, boolean anyTag) throws Exception {
    for (int bystanders : new int[] {0, BYSTANDERS}) {
      try (Communicator ring = world.duplicate()) {
        List<Request<Integer>> idle =
            IntStream.range(0, bystanders)
                .mapToObj(i -> ring.receiveAsync(MpiType.INT, ANY_SOURCE, 100 + i))
                .toList();
        BlockingQueue<Future<List<Integer>>> ended = new LinkedBlockingQueue<>();
        for (int thread = 0; thread < THREADS; thread++) {
          Random random = new Random(SEED + thread + bystanders);
          int tag = anyTag ? ANY_TAG : thread % tags;
          Thread.Builder kind = thread % 3 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
          var _ =
              new ExecutorCompletionService<>(kind::start, ended)
                  .submit(() -> receiveSome(ring, tag, random));
        }
        FutureTask<?> sender = Threads.start(false, () -> sendAll(ring, anyTag ? 3 : tags));
        List<Integer> all = new ArrayList<>();
        // In the order of ending, since the others may wait for ever once one has failed.
        for (int thread = 0; thread < THREADS; thread++) {
          List<Integer> numbers = ended.take().get();
          assertThat(numbers).isSorted();
          all.addAll(numbers);
        }
        sender.get();
        Collections.sort(all);
        assertThat(all).isEqualTo(IntStream.range(0, THREADS * MESSAGES_EACH).boxed().toList());
        assertThat(idle).allMatch(Request::cancel);
        assertThat(ring.tryProbe(ANY_SOURCE, ANY_TAG)).isEmpty();
      }
    }
  }

  private static List<Particle> message(int number) {
    return particles(number, number % 11 == 0 ? LONGEST : 1 + number % 3);
  }

  private static Object sendAll(Communicator ring, int tags) {
    Random random = new Random(SEED);
    List<Request<?>> started = new ArrayList<>();
    for (int number = 0; number < THREADS * MESSAGES_EACH; number++) {
      List<Particle> message = message(number);
      int tag = number % tags;
      switch (random.nextInt(8)) {
        case 0 -> ring.sendSynchronous(ValueReceiving.PARTICLES, message, next(ring), tag);
        case 1 -> ring.send(ValueReceiving.PARTICLES, message, next(ring), tag);
        default -> started.add(ring.sendAsync(ValueReceiving.PARTICLES, message, next(ring), tag));
      }
    }
    return Request.awaitAll(started);
  }

  /** Returns the numbers of the messages, each of which was whole. */
  private static List<Integer> receiveSome(Communicator ring, int tag, Random random) {
    List<MpiBuffer<Particle>> buffers =
        List.of(
            PARTICLE.wrap(Arena.ofAuto().allocate(64L * LONGEST, 8)),
            PARTICLE.wrap(MemorySegment.ofArray(new long[8 * LONGEST])));
    List<Integer> numbers = new ArrayList<>();
    for (int i = 0; i < MESSAGES_EACH; i++) {
      int source = random.nextBoolean() ? ANY_SOURCE : previous(ring);
      List<Particle> message;
      if (random.nextBoolean()) {
        message = pick(ValueReceiving.values(), random).receive(ring, source, tag);
      } else {
        MpiBuffer<Particle> buffer = buffers.get(random.nextInt(buffers.size()));
        long count = pick(Receiving.values(), random).receive(ring, buffer, source, tag).count();
        message = IntStream.range(0, (int) count).mapToObj(buffer::get).toList();
      }
      numbers.add(message.getFirst().id());
      assertThat(message).isEqualTo(message(numbers.getLast()));
    }
    return numbers;
  }

  private static <T> T pick(T[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }
}
