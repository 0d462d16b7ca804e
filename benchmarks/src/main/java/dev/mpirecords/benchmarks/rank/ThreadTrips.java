package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntSupplier;

/**
 * Round trips from virtual threads and futures on rank 0. Rank 1 echoes directly, so the two ranks
 * need two cores: while the caller is parked, the emissary has the caller's.
 */
public final class ThreadTrips {
  private static final int TAG = 1;
  private static final int CROWD = 10_000;

  /** Long enough that a virtual thread gives up polling, and parks. */
  private static final long LATE_NANOS = 150_000;

  private static final class Trips implements Contender {
    private final Communicator world;
    private final long delayNanos;
    private final IntSupplier receive;
    private final boolean virtual;
    private boolean right = true;

    Trips(Communicator world, long delayNanos, IntSupplier receive, boolean virtual) {
      this.world = world;
      this.delayNanos = delayNanos;
      this.receive = receive;
      this.virtual = virtual;
    }

    @Override
    public void run(int turns) throws InterruptedException {
      if (world.rank() == 1) {
        echo(turns);
      } else if (virtual) {
        Thread.startVirtualThread(() -> serve(turns)).join();
      } else {
        serve(turns);
      }
    }

    private void serve(int turns) {
      for (int turn = 0; turn < turns; turn++) {
        world.send(MpiType.INT, turn, 1, TAG);
        right &= receive.getAsInt() == turn;
      }
    }

    private void echo(int turns) {
      for (int turn = 0; turn < turns; turn++) {
        int number = world.receive(MpiType.INT, 0, TAG);
        long start = System.nanoTime();
        while (System.nanoTime() - start < delayNanos) {
          Thread.onSpinWait();
        }
        world.send(MpiType.INT, number, 0, TAG);
      }
    }

    @Override
    public boolean finish() {
      return right;
    }
  }

  private ThreadTrips() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          race(world, "prompt", 0, 200);
          race(world, "late", LATE_NANOS, 100);
          List<Double> millis = new ArrayList<>();
          for (int i = 0; i < 3; i++) {
            millis.add(crowd(world));
          }
          Race.report(world, "crowd", "MILLIS", millis);
        });
  }

  private static void race(Communicator world, String heat, long delayNanos, int warmUpMillis)
      throws Exception {
    IntSupplier blocking = () -> world.receive(MpiType.INT, 1, TAG);
    IntSupplier future = () -> world.receiveAsync(MpiType.INT, 1, TAG).toFuture().join();
    new Race(world, heat, warmUpMillis)
        .add("DIRECT", new Trips(world, delayNanos, blocking, false))
        .add("VIRTUAL", new Trips(world, delayNanos, blocking, true))
        .add("FUTURE", new Trips(world, delayNanos, future, false))
        .run();
  }

  /** The time to start a thread per tag on each rank, and to send every one its message. */
  private static double crowd(Communicator world) throws Exception {
    int peer = 1 - world.rank();
    world.barrier();
    long start = System.nanoTime();
    List<Future<Integer>> waiting = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      CountDownLatch started = new CountDownLatch(CROWD);
      for (int i = 0; i < CROWD; i++) {
        int tag = i;
        waiting.add(
            threads.submit(
                () -> {
                  started.countDown();
                  return world.receive(MpiType.INT, peer, tag);
                }));
      }
      started.await();
      world.barrier();
      for (int tag = CROWD - 1; tag >= 0; tag--) {
        world.send(MpiType.INT, tag, peer, tag);
      }
    }
    double millis = (System.nanoTime() - start) / 1e6;
    for (int tag = 0; tag < CROWD; tag++) {
      if (waiting.get(tag).get() != tag) {
        throw new IllegalStateException("The thread for tag " + tag + " got another message");
      }
    }
    return millis;
  }
}
