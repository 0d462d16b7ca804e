package dev.mpirecords.it.hang;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static dev.mpirecords.type.MpiType.INT;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.file.Npy;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.ParticleMpi;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.window.Window;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;

/** Programs that never end in strict mode. A comment marks each line that a report must name. */
final class Deadlocks {
  private Deadlocks() {}

  static void wrongTag(Communicator world) {
    if (world.rank() == 0) {
      world.send(ParticleMpi.TYPE, Particle.numbered(1), 1, 5); // tag5
    } else {
      world.receive(ParticleMpi.TYPE, 0, 6); // tag6
    }
  }

  static void bothSendFirst(Communicator world) {
    world.send(MpiBuffer.of(new double[1]), 1 - world.rank(), 0); // sendFirst
    world.receive(MpiBuffer.of(new double[1]), 1 - world.rank(), 0);
  }

  /** The send has ended, but rank 0 never gets to ask. */
  static void oneReceiveTooMany(Communicator world) {
    if (world.rank() == 0) {
      world.sendReceive(INT, 1, 1, 0, INT, 1, 0); // exchange
    } else {
      world.receive(INT, 0, 0);
      world.receive(INT, 0, 0); // surplus
    }
  }

  static void wrongCommunicator(Communicator world) {
    Communicator reversed = world.split(0, -world.rank()); // reversed
    if (world.rank() == 0) {
      world.send(INT, 1, 1, 0);
    } else {
      reversed.probe(1, 0); // probe
    }
  }

  static void aWorkerDies(Communicator world) throws InterruptedException {
    if (world.rank() == 1) {
      Thread.ofPlatform().start(() -> world.send(INT, Integer.parseInt("mesh"), 0, 0)).join();
    } else {
      world.receive(INT, ANY_SOURCE, ANY_TAG); // orphan
    }
  }

  static void aMessageIsNeverReceived(Communicator world) {
    if (world.rank() == 0) {
      world.sendAsync(INT, 1, 1, 3); // forgotten
    }
  }

  static void collectivesInAnotherOrder(Communicator world) {
    Communicator other = world.duplicate();
    if (world.rank() == 0) {
      world.broadcast(INT, 1, 0); // broadcast
    }
    other.barrierAsync().await(); // barrier
    if (world.rank() == 1) {
      world.broadcast(INT, null, 0);
    }
  }

  static void requestsAndIdleThreads(Communicator world) throws Exception {
    Executors.newFixedThreadPool(1).submit(() -> {}).get();
    Executors.newCachedThreadPool().submit(() -> {}).get();
    CompletableFuture.runAsync(() -> {}).join();
    switch (world.rank()) {
      case 0 -> {
        List<Request<?>> both =
            List.of(world.receiveAsync(INT, 1, 1), world.receiveAsync(INT, 2, 2));
        Request.awaitAny(both); // awaitAny
      }
      case 1 -> Thread.ofVirtual().name("listener").start(() -> listen(world)).join();
      default -> world.receiveAsync(INT, 0, 0).toFuture().thenApply(n -> n + 1).join(); // future
    }
  }

  private static void listen(Communicator world) {
    world.receive(INT, 2, 0); // virtual
  }

  static void aWindowAndAFile(Communicator world) {
    Window<Integer> window = Window.allocate(world, INT, 1);
    if (world.rank() == 0) {
      window.synchronize(); // synchronize
    } else {
      Npy.write(world, Path.of("target/never.npy"), MpiBuffer.of(new int[1])); // write
    }
  }

  static void aLockIsHeldDuringAReceive(Communicator world) {
    Window<Integer> window = Window.allocate(world, INT, 1);
    if (world.rank() == 0) {
      window.update(0, 0, old -> old + ask(world));
    } else {
      world.receive(INT, 0, 0);
      window.update(0, 0, old -> old + 1); // update
    }
  }

  private static int ask(Communicator world) {
    world.send(INT, 0, 1, 0);
    return world.receive(INT, 1, 0); // locked
  }

  static void aHaloAndAPattern(Communicator world) {
    CartesianGrid grid = world.cartesian(new int[] {2}, new boolean[] {true});
    var halo = grid.halo(MpiBuffer.of(new int[4]), new int[] {4}, 1);
    Distributed.sparseExchange(world, INT, Map.of());
    if (world.rank() == 0) {
      halo.start().await(); // halo
    } else {
      Distributed.sparseExchange(world, INT, Map.of(0, 1)); // sparse
    }
  }

  /** The last two ranks are the furthest from rank 0, which is busy. */
  static void twoOfSeven(Communicator world) throws InterruptedException {
    if (world.rank() < 5) {
      Thread.sleep(Duration.ofHours(1));
    }
    world.receive(INT, 11 - world.rank(), 0); // pair
  }

  static void alone(Communicator world) {
    world.send(INT, 1, 0, 0); // self
  }
}
