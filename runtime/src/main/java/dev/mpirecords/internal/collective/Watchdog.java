package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.internal.session.Waits;
import dev.mpirecords.internal.session.Waits.Wait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The thread that tells {@link Refusals} of a verb or a request that takes long. */
final class Watchdog implements Runnable {
  /** Not a setting: it spares the tests the real wait. */
  private static final String PATIENCE_PROPERTY = "mpirecords.internal.patienceSeconds";

  private static final int SAMPLES_PER_SECOND = 4;

  private final int patienceSeconds = Integer.getInteger(PATIENCE_PROPERTY, 10);
  private final Waits waits = new Waits();
  private final Thread thread = new Thread(null, this, "mpi-records-refusal", 0, false);

  private Watchdog() {}

  static Watchdog start() {
    Watchdog watchdog = new Watchdog();
    watchdog.thread.setDaemon(true);
    watchdog.thread.start();
    Waits.recordIn(watchdog.waits);
    return watchdog;
  }

  void stop() {
    Waits.recordIn(null);
    thread.interrupt();
  }

  @Override
  public void run() {
    Map<Wait, Integer> ages = Map.of();
    while (true) {
      try {
        Thread.sleep(1000 / SAMPLES_PER_SECOND);
        ages = sample(ages);
      } catch (InterruptedException stopped) {
        return;
      } catch (OutOfMemoryError _) {
        // That may be the very refusal, and there may be room at the next sample.
      }
    }
  }

  /** Returns how many earlier samples have seen each present wait. */
  private Map<Wait, Integer> sample(Map<Wait, Integer> before) {
    List<Wait> present = waits.sample();
    for (Object request : Outstanding.unfinished()) {
      present.add(new Wait(request, 0, "a request", false));
    }
    Map<Wait, Integer> ages = new HashMap<>();
    for (Wait wait : present) {
      int age = before.getOrDefault(wait, -1) + 1;
      ages.put(wait, age);
      if (age == patienceSeconds * SAMPLES_PER_SECOND) {
        Refusals.waitedLong(wait, patienceSeconds + " s");
      }
    }
    return ages;
  }
}
