package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.EarlyExit;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Patience;
import dev.mpirecords.internal.session.Session;
import dev.mpirecords.internal.session.Shutdown;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.session.Waiter.Wait;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts whatever the settings ask for, and reports this rank's waits when they are wanted. */
public final class Hangs {
  /**
   * How long a rank stays after it is told to terminate, even with nothing to report: launchers
   * kill all other ranks as soon as one has ended.
   */
  private static final Duration TIME_TO_REPORT = Duration.ofSeconds(1);

  private static volatile @Nullable Detector detector;
  private static volatile @Nullable Thread starter;
  private static volatile boolean hasPeers;

  private Hangs() {}

  /** Call it once, on the thread that has started MPI. In strict mode it is collective. */
  public static void watch(CommunicatorState world) {
    starter = Thread.currentThread();
    hasPeers = world.size() > 1;
    Shutdown.addHook(Shutdown.Stage.ENDED, _ -> hasPeers = false);
    EarlyExit.watch(world.size(), Hangs::terminating);
    Duration limit = Session.settings().watchdog();
    if (limit != null) {
      String waited = "has waited " + inWords(limit);
      Patience<Wait> watchdog =
          new Patience<>(
              limit, Waiter::sample, due -> System.err.print(report(waited, due, List.of())));
      Shutdown.addHook(Shutdown.Stage.ENDED, _ -> watchdog.stop());
      watchdog.start();
    }
    if (Session.settings().strict()) {
      detector = Detector.start(world);
    }
  }

  private static String inWords(Duration time) {
    return time.toMillisPart() == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
  }

  private static String report(String predicate, List<Wait> waits, List<Operation<?>> futures) {
    return WaitReport.of(waits, futures, Unmatched::throughGate).print(_ -> predicate);
  }

  /** What the threads of this rank wait for, or nothing if none waits. */
  public static String report() {
    return report("waits", Waiter.sample(), awaitedFutures());
  }

  /** A join on a later stage of a future shows as no wait. Nor does a rank that works have one. */
  private static List<Operation<?>> awaitedFutures() {
    Thread main = starter;
    boolean idle = main != null && (main.getState() == Thread.State.WAITING || !main.isAlive());
    return idle ? Outstanding.withFutures() : List.of();
  }

  private static void terminating() {
    Detector strict = detector;
    if (strict != null && strict.hasEndedJob()) {
      return;
    }
    try {
      // MPI may hold the report up, so it has a thread that the JVM does not wait for.
      Thread reporter = Thread.ofPlatform().daemon().start(Hangs::reportTermination);
      if (hasPeers) {
        Thread.sleep(TIME_TO_REPORT);
      }
      reporter.join(TIME_TO_REPORT);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static void reportTermination() {
    List<Wait> waits = Waiter.sample();
    List<Operation<?>> futures = awaitedFutures();
    if (!waits.isEmpty() || !futures.isEmpty()) {
      System.err.print(report("was told to terminate while it waited", waits, futures));
    }
  }

  /** In strict mode, waits until all ranks have come here and this one's messages are received. */
  public static void meet(String place) {
    Detector strict = detector;
    if (strict != null && Gate.isOpen()) {
      Outstanding.awaitSends();
      strict.meet(place);
    }
  }
}
