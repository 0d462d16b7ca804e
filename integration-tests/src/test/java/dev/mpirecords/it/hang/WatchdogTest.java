package dev.mpirecords.it.hang;

import static dev.mpirecords.type.MpiType.INT;
import static dev.mpirecords.type.MpiType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.internal.hang.Hangs;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.ParticleMpi;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.pattern.Distributed;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WatchdogTest {
  private final Programs programs = new Programs(WatchdogTest.class);

  /** Rank 1 waits twice, and each time has rank 0 go on a while after the watchdog has spoken. */
  static void waitsTwice(Communicator world) throws InterruptedException {
    Communicator signals = world.duplicate();
    Distributed.sparseExchange(world, INT, Map.of());
    if (world.rank() == 0) {
      world.send(INT, 5, 1, 5);
      world.barrier();
      signals.receive(INT, 1, 0);
      world.send(ParticleMpi.TYPE, Particle.numbered(6), 1, 6);
      world.send(INT, 9, 1, 9);
      signals.receive(INT, 1, 0);
      Distributed.sparseExchange(world, INT, Map.of());
      return;
    }
    world.barrier();
    Thread signaller = Thread.ofPlatform().start(signalAfterReports(signals));
    Request<Integer> pending = world.receiveAsync(INT, 0, 9);
    Particle late = world.receive(ParticleMpi.TYPE, 0, 6); // late
    assertThat(late.id() + pending.await() + world.receive(INT, 0, 5)).isEqualTo(20);
    Distributed.sparseExchange(world, INT, Map.of()); // sparse
    signaller.join();
  }

  private static Runnable signalAfterReports(Communicator signals) {
    BlockingQueue<String> reports = new LinkedBlockingQueue<>();
    System.setErr(
        new PrintStream(System.err, true) {
          @Override
          public void print(String text) {
            super.print(text);
            if (text.contains("thread \"main\"")) {
              reports.add(text);
            }
          }
        });
    return () -> {
      try {
        for (int i = 0; i < 2; i++) {
          reports.take();
          Thread.sleep(700);
          signals.send(INT, 0, 0, 0);
        }
      } catch (InterruptedException failure) {
        throw new AssertionError(failure);
      }
    };
  }

  @Test
  @Tag("once")
  void theWatchdogSaysOnceWhatARankWaitsForAndTheJobGoesOn() {
    String output =
        programs.run(2, "waitsTwice", "-Dmpirecords.watchdog=300MS").assertSuccess().output();

    for (String report :
        programs.withLines(
            """
            rank 1 has waited 300 ms in receive(Particle, source 0, tag 6) at {late}; unmatched: source 0, tag 5
              in thread "main", on the world
            """,
            "rank 1 has waited 300 ms in Distributed.sparseExchange for probe(any source, any tag) at {sparse}")) {
      assertThat(output).containsOnlyOnce(report);
    }
    assertThat(output).contains("  pending: receive(int, source 0, tag 9), on the world");
  }

  /** Both ranks get the signal, as from a launcher. Rank 0 has nothing to report. */
  static void isTerminated(Communicator world) throws InterruptedException {
    if (world.rank() == 0) {
      world.send(INT, 5, 1, 5);
      long waiting = world.receive(LONG, 1, 0);
      Outcome.of("sh", "-c", "kill -TERM " + ProcessHandle.current().pid() + " " + waiting);
      Thread.sleep(Duration.ofHours(1));
    }
    Thread main = Thread.currentThread();
    world.probe(0, 5);
    Thread.ofPlatform()
        .start(
            () -> {
              while (!Arrays.toString(main.getStackTrace()).contains("MessageCalls")) {
                Thread.onSpinWait();
              }
              world.send(LONG, ProcessHandle.current().pid(), 0, 0);
            });
    world.receive(ParticleMpi.TYPE, 0, 6); // terminated
  }

  @Test
  @Tag("per-library")
  void aWaitingRankThatIsToldToTerminateReportsWithNoSetting() {
    Outcome outcome = programs.run(2, "isTerminated");

    assertThat(outcome.output())
        .contains(
            programs.withLines(
                "rank 1 was told to terminate while it waited in receive(Particle, source 0, tag 6) at {terminated}; unmatched: source 0, tag 5"))
        .doesNotContain("rank 0 was told");
    assertThat(outcome.exitCode()).isNotZero();
  }

  @MpiTest(ranks = 1)
  @Tag("once")
  void aFutureCountsAsAWaitOnlyWhileTheMainThreadIsIdle(Communicator world) {
    CompletableFuture<Integer> stage = world.receiveAsync(INT, 0, 3).toFuture().thenApply(n -> n);
    String whileBusy = Hangs.report();
    Thread main = Thread.currentThread();
    CompletableFuture<String> whileIdle =
        CompletableFuture.supplyAsync(
            () -> {
              while (main.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
              }
              String report = Hangs.report();
              world.send(INT, 7, 0, 3);
              return report;
            });

    assertThat(stage.join()).isEqualTo(7);
    assertThat(whileBusy).isEmpty();
    assertThat(whileIdle.join()).contains("waits in a future for receive(int, source 0, tag 3)");
  }
}
