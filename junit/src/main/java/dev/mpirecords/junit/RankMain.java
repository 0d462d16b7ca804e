package dev.mpirecords.junit;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.hang.Hangs;
import dev.mpirecords.junit.Link.Kind;
import dev.mpirecords.junit.Link.Note;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.opentest4j.TestAbortedException;

/** The program of each rank: it runs the tests that JUnit's JVM names, and reports on them. */
final class RankMain {
  private static final int PROGRESS_INTERVAL_MILLIS = 2;

  private final BlockingQueue<Note> orders = new LinkedBlockingQueue<>();
  private final Path folder;
  private final Link link;

  private RankMain(Path folder) throws IOException {
    this.folder = folder;
    link = new Link(SocketChannel.open(Link.addressIn(folder)));
  }

  /** Takes the launch's folder and the number of ranks. */
  static void main(String[] args) throws IOException {
    RankMain rank = new RankMain(Path.of(args[0]));
    Thread.ofPlatform().daemon().name(Stacks.CONTROL_THREAD).start(rank::listen);
    Mpi.run(
        world -> {
          if (world.size() != Integer.parseInt(args[1])) {
            throw new MpiSetupException(
                "The test needs %s ranks, but the world has %d. Use the launcher that belongs to the library."
                    .formatted(args[1], world.size()));
          }
          rank.serve(world);
        });
    // A thread that a test left running must not keep the job alive.
    System.exit(0);
  }

  private void listen() {
    while (true) {
      Note note = link.receive();
      switch (note.kind()) {
        case DUMP -> link.send(Kind.STACKS, Hangs.report() + Stacks.ofAllThreads(folder));
        case CLOSED -> Runtime.getRuntime().halt(1);
        default -> orders.add(note);
      }
    }
  }

  private void serve(Communicator world) throws ClassNotFoundException, InterruptedException {
    link.send(Kind.READY, String.valueOf(world.rank()));
    for (Note order = orders.take(); order.kind() != Kind.FINISH; order = orders.take()) {
      switch (order.kind()) {
        case BEGIN_CLASS ->
            serveClass(new RankFixture(TestClass.decode(order.text()), world, folder), world);
        case FIND_ACTIVITY -> reportSearch(Leftovers.anyActivity(), world);
        case FIND_MESSAGES -> reportSearch(Leftovers.anyMessage(world), world);
        default -> throw new IllegalStateException("Between classes came the order " + order);
      }
    }
  }

  private void serveClass(RankFixture fixture, Communicator world) throws InterruptedException {
    Note order;
    do {
      order = orders.take();
      List<Throwable> failures =
          order.kind() == Kind.RUN ? fixture.runTest(order.text()) : fixture.tearDown();
      if (failures.isEmpty()) {
        // A rank that has left the test will send nothing more to one that is still in it.
        Hangs.meet("the end of the test");
      }
      report(failures);
      awaitRest(world);
    } while (order.kind() == Kind.RUN);
  }

  private void reportSearch(boolean found, Communicator world) throws InterruptedException {
    link.send(found ? Kind.FOUND : Kind.PASSED, "");
    awaitRest(world);
  }

  /** What this rank has sent may reach the others only while it keeps calling MPI. */
  private void awaitRest(Communicator world) throws InterruptedException {
    while (orders.poll(PROGRESS_INTERVAL_MILLIS, TimeUnit.MILLISECONDS) == null) {
      makeProgress(world);
    }
  }

  private static void makeProgress(Communicator world) {
    try {
      world.tryProbe(Communicator.ANY_SOURCE, Communicator.ANY_TAG);
    } catch (MpiException refused) {
      // Only progress is wanted. What is wrong is for the next test, or the end, to report.
    }
  }

  private void report(List<Throwable> failures) {
    // A test may leave the interrupt flag set, which would close the link.
    Thread.interrupted();
    System.out.flush();
    if (failures.isEmpty()) {
      link.send(Kind.PASSED, "");
    } else if (failures.stream().allMatch(TestAbortedException.class::isInstance)) {
      link.send(Kind.ABORTED, String.valueOf(failures.getFirst().getMessage()));
    } else {
      link.send(Kind.FAILED, Stacks.of(failures));
    }
  }
}
