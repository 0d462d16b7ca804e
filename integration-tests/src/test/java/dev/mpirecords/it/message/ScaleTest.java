package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.PARTICLE;
import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static dev.mpirecords.it.support.Particle.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.memory.StagingPool;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Very large and very many messages. */
@Tag("per-library")
@Tag("slow")
class ScaleTest {
  // A heap that cannot grow leaves the resident size to native memory.
  private static final String HEAP_START = "-Xms128m";
  private static final String HEAP_LIMIT = "-Xmx128m";
  private static final String HEAP_TOUCHED = "-XX:+AlwaysPreTouch";

  private static final int OPERATIONS_PER_ROUND = 10;

  @MpiTest(
      jvmArgs = {OPTIMIZED, HEAP_START, HEAP_LIMIT, HEAP_TOUCHED},
      timeoutSeconds = 180)
  void twoAndAHalfGibibytesArriveWhole(Communicator world) {
    long bytes = 5L << 29;
    try (MpiBuffer<Byte> buffer = MpiType.BYTE.allocate(bytes)) {
      MemorySegment memory = buffer.segment();
      if (world.rank() == 0) {
        for (long i = 0; i < bytes; i += Long.BYTES) {
          memory.set(ValueLayout.JAVA_LONG, i, ~i);
        }
        world.send(buffer, 1, 1);
        return;
      }
      assertThat(world.probe(0, 1).count()).isEqualTo(bytes);
      assertThat(world.receive(buffer, 0, 1).count()).isEqualTo(bytes);
      long wrong = 0;
      for (long i = 0; i < bytes; i += Long.BYTES) {
        wrong += memory.get(ValueLayout.JAVA_LONG, i) == ~i ? 0 : 1;
      }
      assertThat(wrong).isZero();
    }
  }

  @MpiTest(
      jvmArgs = {OPTIMIZED, HEAP_START, HEAP_LIMIT, HEAP_TOUCHED},
      timeoutSeconds = 180)
  @Tag("once")
  void aMillionMixedOperationsLeaveMemoryAndHandlesFlat(Communicator world) throws IOException {
    try (MpiBuffer<Particle> buffer = PARTICLE.allocate(4)) {
      mix(world, buffer, 20_000);
      int handles = OwnedHandle.liveCount();
      long staging = StagingPool.heldBytes();

      long[] growth = new long[5];
      for (int part = 0; part < growth.length; part++) {
        long before = residentKilobytes();
        mix(world, buffer, 1_000_000 / OPERATIONS_PER_ROUND / growth.length);
        growth[part] = residentKilobytes() - before;
      }

      assertThat(OwnedHandle.liveCount()).isEqualTo(handles);
      assertThat(Outstanding.count()).isZero();
      assertThat(StagingPool.heldBytes()).isLessThanOrEqualTo(staging);
      // One leaked 64-byte block a round would add 1,250 KiB to every part. The JIT compiler's own
      // memory comes in single steps of megabytes, so the median part is judged.
      Arrays.sort(growth);
      assertThat(growth[growth.length / 2])
          .as("KiB in %s", Arrays.toString(growth))
          .isLessThan(1_000);
    }
  }

  private static void mix(Communicator world, MpiBuffer<Particle> buffer, int rounds) {
    int other = 1 - world.rank();
    for (int round = 0; round < rounds; round++) {
      int step = round;
      Request<Status> posted = world.receiveAsync(buffer.slice(0, 2), other, 1);
      Request<?> sent = world.sendAsync(PARTICLE.list(), List.of(numbered(round)), other, 1);
      Request.awaitAll(posted, sent);
      world.send(MpiType.STRING, "round " + round, other, 2);
      assertThat(world.matchProbe(other, 2).receive(MpiType.STRING)).isEqualTo("round " + round);
      try (PersistentRequest<?> persistent = world.persistentSend(buffer.slice(0, 1), other, 3)) {
        Request<?> started = persistent.start();
        assertThat(world.receive(PARTICLE, other, 3).id()).isEqualTo(round);
        started.await();
      }
      assertThat(world.allReduce(MpiType.INT, 1, Op.of((a, b) -> a + b + step)))
          .isEqualTo(2 + round);
      world.broadcastAsync(buffer, round % 2).await();
      assertThat(world.allGather(MpiType.STRING, "x")).hasSize(2);
      assertThat(world.receiveAsync(buffer, other, 4).cancel()).isTrue();
      if (round % 100 == 0) {
        try (Communicator copy = world.duplicate()) {
          Request<String> text = copy.receiveAsync(MpiType.STRING, other, 1);
          copy.send(MpiType.STRING, "y", other, 1);
          assertThat(text.await()).isEqualTo("y");
        }
      }
    }
  }

  private static long residentKilobytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("RssAnon:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
