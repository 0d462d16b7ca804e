package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/**
 * The ways to look at requests without waiting for good, on sends that cannot end by themselves.
 */
@Tag("per-library")
class TestingRequestsTest {
  private static final Duration MOMENT = Duration.ofMillis(20);

  private static void synchronousSendsEndWhenTheyAreMatched(Communicator world) {
    if (world.rank() == 1) {
      for (int tag : new int[] {2, 0, 1}) {
        if (tag != 1) {
          world.barrier();
        }
        assertThat(world.receive(MpiType.INT, 0, tag)).isEqualTo(tag);
      }
      return;
    }
    List<Request<?>> sends = new ArrayList<>();
    IntStream.range(0, 2).forEach(i -> sends.add(world.sendSynchronousAsync(MpiType.INT, i, 1, i)));
    sends.add(world.sendSynchronousAsync(MpiBuffer.of(new int[] {2}), 1, 2));

    long start = System.nanoTime();
    assertThat(sends.get(0).await(MOMENT)).isFalse();
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(MOMENT);
    assertThat(sends.get(2).await(Duration.ofSeconds(Long.MIN_VALUE))).isFalse();
    assertThat(Request.testAny(sends)).isEmpty();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> sends.get(0).await(MOMENT))
        .isInstanceOf(MpiInterruptedException.class);
    assertThatThrownBy(() -> Request.awaitSome(sends)).isInstanceOf(MpiInterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();

    world.barrier();
    assertThat(Request.awaitSome(sends)).containsExactly(2);
    assertThat(Request.testAny(sends)).isEmpty();
    assertThat(Request.testAll(sends)).isFalse();

    world.barrier();
    assertThat(sends.get(1).await(ChronoUnit.FOREVER.getDuration())).isTrue();
    assertThat(sends.get(0).await(Duration.ofMinutes(1))).isTrue();
    assertThat(Request.testAll(sends)).isTrue();
    assertThat(Request.testAny(sends)).hasValue(0);
    assertThat(Request.awaitSome(sends)).containsExactly(1);
    assertThat(Request.awaitSome(sends)).isEmpty();
  }

  @MpiTest
  @Tag("transport")
  void onAPlatformAndOnAVirtualThread(Communicator world) throws Exception {
    synchronousSendsEndWhenTheyAreMatched(world);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      threads.submit(() -> synchronousSendsEndWhenTheyAreMatched(world)).get();
    }
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  void withOneThreadForMpi(Communicator world) {
    synchronousSendsEndWhenTheyAreMatched(world);
  }
}
