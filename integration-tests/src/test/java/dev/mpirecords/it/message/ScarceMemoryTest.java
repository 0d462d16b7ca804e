package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.next;
import static dev.mpirecords.it.message.Ring.previous;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.internal.memory.StagingPool;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Staging memory stays small, and running out of any memory loses no message. */
class ScarceMemoryTest {
  private static final MpiType<byte[]> BYTES = MpiType.of(byte[].class);

  private static final String HEAP = "-Xmx48m";
  private static final String TRACKED = "-XX:NativeMemoryTracking=summary";
  private static final String UNLOCKED = "-XX:+UnlockDiagnosticVMOptions";

  /** The JVM counts every arena as "other". */
  private static final String NATIVE = "-XX:MallocLimit=other:32m:oom";

  private static volatile Object[] ballast;

  @MpiTest(jvmArgs = {HEAP, TRACKED, UNLOCKED, NATIVE})
  @Tag("once")
  void sendsThatNobodyAwaitsKeepMemoryFlat(Communicator world) {
    long before = StagingPool.heldBytes();
    for (int i = 0; i < 1_000; i++) {
      if (world.rank() == 0) {
        world.sendAsync(BYTES, new byte[100_000], 1, 1);
        world.receive(MpiType.INT, 1, 2);
      } else {
        world.send(MpiType.INT, world.receive(BYTES, 0, 1).length, 0, 2);
      }
    }
    assertThat(StagingPool.heldBytes() - before).isLessThan(2 << 20);
    assertThat(Outstanding.count()).isLessThan(10);
    // This one finds that the last of them has ended.
    world.sendAsync(MpiType.INT, 0, Communicator.PROC_NULL, 0).await();
  }

  @MpiTest(jvmArgs = {HEAP, TRACKED, UNLOCKED, NATIVE})
  @Tag("once")
  void aBurstOfSendsThatNobodyAwaitsEndsByItself(Communicator world) throws InterruptedException {
    int burst = 100;
    for (int i = 0; world.rank() == 0 && i < burst; i++) {
      world.sendAsync(BYTES, new byte[100_000], 1, 1);
    }
    world.barrier();
    for (int i = 0; world.rank() == 1 && i < burst; i++) {
      assertThat(world.receive(BYTES, 0, 1)).hasSize(100_000);
    }
    world.barrier();
    // The timer stops at a small backlog, which the next send clears.
    while (Outstanding.count() > 16) {
      Thread.sleep(10);
    }
    world.sendAsync(MpiType.INT, 0, Communicator.PROC_NULL, 0).await();
    assertThat(Outstanding.count()).isZero();
  }

  @MpiTest(jvmArgs = {HEAP, TRACKED, UNLOCKED, NATIVE})
  @Tag("once")
  void idleBlocksOfOtherSizesLeaveRoomForMessagesAndDirectBuffers(Communicator world) {
    for (int size = 20_000; size < 250_000; size += size / 3) {
      List<Request<?>> sends = new ArrayList<>();
      for (int i = 0; i < 15_000_000 / size; i++) {
        sends.add(world.sendAsync(BYTES, new byte[size], next(world), 1));
      }
      world.barrier();
      for (int i = 0; i < sends.size(); i++) {
        assertThat(world.receive(BYTES, previous(world), 1)).hasSize(size);
      }
      sends.forEach(Request::await);
    }
    BufferPoolMXBean direct =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findAny()
            .orElseThrow();
    assertThat(direct.getMemoryUsed()).isLessThan(1 << 20);
  }

  @MpiTest(jvmArgs = {HEAP, TRACKED, UNLOCKED, NATIVE})
  @Tag("once")
  void matchedMessagesWaitForRoom(Communicator world) {
    int messages = 300;
    if (world.rank() == 0) {
      try (MpiBuffer<Byte> message = MpiType.BYTE.allocate(200_000)) {
        List<Request<?>> sends = new ArrayList<>();
        for (int i = 0; i < messages; i++) {
          sends.add(world.sendAsync(message.slice(0, message.count() - i), 1, 1));
        }
        world.send(MpiType.INT, 0, 1, 2);
        sends.forEach(Request::await);
      }
      return;
    }
    List<Request<byte[]>> receives = new ArrayList<>();
    for (int i = 0; i < messages; i++) {
      receives.add(world.receiveAsync(BYTES, 0, 1));
    }
    // All have matched once a later message is seen, and only half of them fit.
    world.probe(0, 2);
    receives.getLast().test();
    for (int i = 0; i < messages; i++) {
      assertThat(receives.set(i, null).await()).hasSize(200_000 - i);
    }
    world.receive(MpiType.INT, 0, 2);
  }

  private static void fillHeap() {
    for (int length = 1 << 16; length > 0; ) {
      try {
        Object[] more = new Object[length];
        more[0] = ballast;
        ballast = more;
      } catch (OutOfMemoryError _) {
        length /= 4;
      }
    }
  }

  @MpiTest(jvmArgs = {HEAP, TRACKED, UNLOCKED, NATIVE})
  @Tag("per-library")
  void theEmissaryOutlivesAFullHeap(Communicator world, @TempDir Path folder) throws Exception {
    // Neither reading nor writing it needs the heap, once done.
    try (FileChannel file = FileChannel.open(folder.resolve("full"), CREATE, READ, WRITE)) {
      MappedByteBuffer full = file.map(FileChannel.MapMode.READ_WRITE, 0, 1);
      full.put(0, full.get(0));
      LockSupport.parkNanos(1);
      world.barrier();
      if (world.rank() == 1) {
        while (full.get(0) == 0) {
          Thread.sleep(1);
        }
        for (int tag = 1; tag <= 3; tag++) {
          world.send(MpiType.STRING, "number " + tag, 0, tag);
        }
        return;
      }
      Request<String> request = world.receiveAsync(MpiType.STRING, 1, 1);
      CompletableFuture<String> future = world.receiveAsync(MpiType.STRING, 1, 2).toFuture();
      fillHeap();
      full.put(0, (byte) 1);
      for (int turn = 0; turn < 10; turn++) {
        LockSupport.parkNanos(30_000_000);
        fillHeap();
      }
      ballast = null;
      assertThat(future.get()).isEqualTo("number 2");
      assertThat(request.toFuture().get()).isEqualTo("number 1");
      assertThat(Threads.start(true, () -> world.receive(MpiType.STRING, 1, 3)).get())
          .isEqualTo("number 3");
    }
  }

  static final class GetsTooMuch {
    static void main() {
      Mpi.run(
          world -> {
            if (world.rank() == 0) {
              world.send(MpiBuffer.of(new byte[64 << 20]), 1, 7);
              world.barrier();
              return;
            }
            while (true) {
              try {
                world.receive(BYTES, 0, 7);
              } catch (OutOfMemoryError _) {
                IO.println("the message is lost");
              }
            }
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {HEAP, NATIVE})
  @Tag("once")
  @Tag("slow")
  void aMessageThatNeverFitsEndsTheJobWithTheReason(String limit) {
    Outcome outcome =
        Job.of(1, Program.java(GetsTooMuch.class))
            .and(1, Program.java(List.of(TRACKED, UNLOCKED, limit), GetsTooMuch.class))
            .run();
    assertThat(outcome.output())
        .contains("rank 1 has had no memory for a message of 67108864 bytes from rank 0 (tag 7)")
        .doesNotContain("the message is lost");
    assertThat(outcome.exitCode()).isNotZero();
  }
}
