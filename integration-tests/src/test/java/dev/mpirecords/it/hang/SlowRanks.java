package dev.mpirecords.it.hang;

import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Correct programs in which every rank seems to wait for the other, for a while. */
final class SlowRanks {
  /** Well over what it takes to find a deadlock. */
  private static final int SECONDS = 6;

  private SlowRanks() {}

  private interface Work {
    void run() throws Throwable;
  }

  private static void sleep() {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    while (System.nanoTime() < end) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  /** Both ranks receive first. Another thread of rank 0 does the work and then breaks the cycle. */
  private static void rescuedAfter(Communicator world, Thread.Builder thread, Work work) {
    if (world.rank() == 0) {
      thread.start(
          () -> {
            try {
              work.run();
            } catch (Throwable failure) {
              throw new AssertionError(failure);
            }
            world.send(INT, 7, 1, 0);
          });
    }
    passBack(world);
  }

  private static void passBack(Communicator world) {
    int value = world.receive(INT, 1 - world.rank(), 0);
    if (world.rank() == 1) {
      world.send(INT, value, 0, 0);
    }
    assertThat(value).isEqualTo(7);
  }

  static void aThreadSleeps(Communicator world) {
    rescuedAfter(world, Thread.ofPlatform().name("alarm").daemon(), SlowRanks::sleep);
  }

  static void aVirtualThreadSleeps(Communicator world) {
    rescuedAfter(world, Thread.ofVirtual(), SlowRanks::sleep);
  }

  static void aVirtualThreadComputes(Communicator world) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    rescuedAfter(
        world,
        Thread.ofVirtual(),
        () -> {
          while (System.nanoTime() < end) {
            Thread.onSpinWait();
          }
        });
  }

  @SuppressWarnings("restricted")
  static void aThreadIsInNativeCode(Communicator world) {
    Linker linker = Linker.nativeLinker();
    var sleep =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("sleep"),
            FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));
    rescuedAfter(world, Thread.ofPlatform(), () -> sleep.invoke(SECONDS));
  }

  static void threadsWakeEachOther(Communicator world) {
    SynchronousQueue<Integer> queue = new SynchronousQueue<>();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    Thread.ofPlatform().daemon().start(() -> takeForEver(queue));
    rescuedAfter(
        world,
        Thread.ofPlatform(),
        () -> {
          while (System.nanoTime() < end) {
            queue.put(1);
          }
        });
  }

  private static void takeForEver(SynchronousQueue<Integer> queue) {
    try {
      while (queue.take() == 1) {
        Thread.onSpinWait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  static void aTaskIsScheduled(Communicator world) {
    try (ScheduledExecutorService timer = Executors.newScheduledThreadPool(1)) {
      if (world.rank() == 0) {
        var _ = timer.schedule(() -> world.send(INT, 7, 1, 0), SECONDS, TimeUnit.SECONDS);
      }
      passBack(world);
    }
  }

  static void aWaitHasATimeLimit(Communicator world) {
    if (world.rank() == 0) {
      Request<Integer> answer = world.receiveAsync(INT, 1, 0);
      assertThat(answer.await(Duration.ofSeconds(SECONDS))).isFalse();
      world.send(INT, 7, 1, 0);
      assertThat(answer.await()).isEqualTo(7);
    } else {
      passBack(world);
    }
  }

  /** Rank 1 has left the reduction, and waits for the root, which is still in it. */
  static void anOpIsSlow(Communicator world) {
    Op<String> slow =
        Op.of(
            (a, b) -> {
              sleep();
              return a + b;
            });
    var _ = world.reduce(MpiType.STRING, "x", slow, 0);
    world.barrier();
  }

  /** The sender has come to the end, and must not give up its send or its window. */
  static void theReceiverIsLate(Communicator world) {
    Window<Integer> window = Window.allocate(world, INT, 1);
    if (world.rank() == 0) {
      world.sendAsync(INT, 7, 1, 0);
    } else {
      sleep();
      assertThat(world.receive(INT, 0, 0)).isEqualTo(7);
      window.free();
    }
  }
}
