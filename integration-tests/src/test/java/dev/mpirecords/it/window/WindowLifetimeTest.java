package dev.mpirecords.it.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.SharedBuffer;
import dev.mpirecords.window.Window;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("per-library")
class WindowLifetimeTest {
  private static final int WINDOW_BYTES = 256 << 10;

  private record Holdings(long resident, long sharedMemory, int mappings, int files, int handles) {
    static Holdings now() throws IOException {
      File shm = new File("/dev/shm");
      String pages = Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1];
      return new Holdings(
          Long.parseLong(pages) * 4096,
          shm.getTotalSpace() - shm.getFreeSpace(),
          Files.readAllLines(Path.of("/proc/self/maps")).size(),
          new File("/proc/self/fd").list().length,
          OwnedHandle.liveCount());
    }
  }

  private static void makeAndFree(Communicator world, int windows) {
    for (int i = 0; i < windows; i++) {
      Window<Byte> window = Window.allocate(world, MpiType.BYTE, WINDOW_BYTES);
      assertThat(window.getAsync(1 - world.rank(), i).await()).isZero();
      window.free();
    }
  }

  /** A leak would be 256 MB a rank. The heap is bounded, so that its growth cannot hide one. */
  @MpiTest(jvmArgs = "-Xmx32m", timeoutSeconds = 180)
  @Tag("slow")
  void aThousandWindowsLeaveMemoryHandlesAndSharedMemoryFlat(Communicator world)
      throws IOException {
    makeAndFree(world, 50);
    world.barrier();
    Holdings before = Holdings.now();

    makeAndFree(world, 1000);
    world.barrier();

    Holdings after = Holdings.now();
    assertThat(after.handles()).isEqualTo(before.handles());
    assertThat(after.files()).isLessThan(before.files() + 20);
    assertThat(after.mappings()).isLessThan(before.mappings() + 100);
    assertThat(after.resident()).isLessThan(before.resident() + (48 << 20));
    assertThat(after.sharedMemory()).isLessThan(before.sharedMemory() + (128 << 20));
  }

  /** Cases that need a process with one carrier, or its end. They share a launch. */
  static final class OneCarrier {
    private static final int THREADS = 2_000;

    static void main() throws InterruptedException {
      Communicator world = Mpi.init();
      virtualThreadsParkWhileTheirTargetIsStopped(world);
      anInterruptedThreadThatFreesLetsTheCallsEnd(world);
      leaveWindowsOpen(world);
    }

    private static void virtualThreadsParkWhileTheirTargetIsStopped(Communicator world)
        throws InterruptedException {
      Window<Long> window = Window.allocate(world, MpiType.LONG, 1);
      long target = world.broadcast(MpiType.LONG, ProcessHandle.current().pid(), 1);
      if (world.rank() == 0) {
        addFromVirtualThreads(window, target);
        assertThat(window.get(1, 0)).isEqualTo(THREADS);
      }
      window.free();
    }

    private static void addFromVirtualThreads(Window<Long> window, long target)
        throws InterruptedException {
      CountDownLatch begun = new CountDownLatch(THREADS);
      Runnable add =
          () -> {
            begun.countDown();
            window.accumulate(1L, Op.sum(), 1, 0);
          };
      Outcome.of("sh", "-c", "kill -STOP " + target).assertSuccess();
      List<Thread> threads =
          IntStream.range(0, THREADS).mapToObj(_ -> Thread.startVirtualThread(add)).toList();
      begun.await();
      assertThat(Thread.getAllStackTraces()).hasSizeLessThan(50);
      Outcome.of("sh", "-c", "kill -CONT " + target).assertSuccess();
      for (Thread thread : threads) {
        thread.join();
      }
    }

    private static void anInterruptedThreadThatFreesLetsTheCallsEnd(Communicator world) {
      Window<Long> window = Window.allocate(world, MpiType.LONG, 1);
      CompletableFuture<Void> inside = new CompletableFuture<>();
      CompletableFuture<Long> next = new CompletableFuture<>();
      UnaryOperator<Long> slow =
          _ -> {
            inside.complete(null);
            return next.join();
          };
      CompletableFuture<Long> update =
          CompletableFuture.supplyAsync(
              () -> window.update(world.rank(), 0, slow), Thread::startVirtualThread);
      inside.join();

      CompletableFuture<Boolean> stillInterrupted =
          CompletableFuture.supplyAsync(
              () -> {
                Thread.currentThread().interrupt();
                next.complete(1L);
                window.free();
                return Thread.interrupted();
              },
              Thread::startVirtualThread);

      assertThat(stillInterrupted.join()).isTrue();
      assertThat(update.join()).isZero();
    }

    /** Threads make two windows, which come in another order on each rank. Rank 0 frees a third. */
    private static void leaveWindowsOpen(Communicator world) {
      Window<Long> first = Window.allocate(world, MpiType.LONG, 1);
      List<Communicator> copies = List.of(world.duplicate(), world.duplicate());
      List<CompletableFuture<SharedBuffer<Long>>> shared =
          IntStream.range(0, 2)
              .mapToObj(i -> copies.get((i + world.rank()) % 2))
              .map(
                  copy ->
                      CompletableFuture.supplyAsync(
                          () -> SharedBuffer.allocate(copy, MpiType.LONG, 1),
                          Thread::startVirtualThread))
              .toList();
      List<MpiBuffer<Long>> buffers = shared.stream().map(made -> made.join().buffer()).toList();
      if (world.rank() == 0) {
        // The other rank is finishing by now, and its part must still be there.
        IntStream.range(0, 500).forEach(_ -> first.accumulate(1L, Op.sum(), 1, 0));
        assertThat(first.get(1, 0)).isEqualTo(500);
        first.free();
      }

      Mpi.finish();

      first.free();
      assertThatThrownBy(() -> first.get(0, 0)).hasMessageContaining("after MPI finished");
      assertThatThrownBy(() -> buffers.getFirst().get(0)).isInstanceOf(MpiUsageException.class);
    }
  }

  @Test
  void finishFreesTheWindowsThatAreLeftAndNoWaitHoldsACarrier() {
    List<String> oneCarrier =
        List.of(
            "-Djdk.virtualThreadScheduler.parallelism=1",
            "-Djdk.virtualThreadScheduler.maxPoolSize=1");
    Job.of(2, Program.java(oneCarrier, OneCarrier.class)).timeoutSeconds(30).run().assertSuccess();
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  @Tag("slow")
  void windowsWorkWithNoBackgroundThread(Communicator world) {
    Window<Long> window = Window.allocate(world, MpiType.LONG, 1);
    int other = 1 - world.rank();

    window.putAsync(5L, other, 0).await();
    window.update(other, 0, old -> old + world.rank());
    window.synchronize();

    assertThat(window.getAsync(world.rank(), 0).await()).isEqualTo(5L + other);
    window.free();
  }
}
