package dev.mpirecords.internal.hang;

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
  /** A launcher kills a rank soon after it has told it to terminate, so nothing may hold it up. */
  private static final Duration REPORT_LIMIT = Duration.ofSeconds(2);

  private static volatile @Nullable Detector detector;

  private Hangs() {}

  /** Call it once, on the thread that has started MPI. In strict mode it is collective. */
  public static void watch(CommunicatorState world) {
    EarlyExit.watch(world.size(), Hangs::terminating);
    Duration limit = Session.settings().watchdog();
    if (limit != null) {
      String waited = "has waited " + inWords(limit);
      Patience<Wait> watchdog =
          new Patience<>(limit, Waiter::sample, due -> System.err.print(report(waited, due)));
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

  private static String report(String predicate, List<Wait> waits) {
    return WaitReport.of(waits, List.of(), Unmatched::throughGate).print(_ -> predicate);
  }

  /** What the threads of this rank wait for, or nothing if none waits. */
  public static String report() {
    return report("waits", Waiter.sample());
  }

  private static void terminating() {
    Detector strict = detector;
    List<Wait> waits = Waiter.sample();
    if (waits.isEmpty() || (strict != null && strict.hasEndedJob())) {
      return;
    }
    try {
      Thread.ofPlatform()
          .daemon()
          .start(() -> System.err.print(report("was told to terminate while it waited", waits)))
          .join(REPORT_LIMIT);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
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
