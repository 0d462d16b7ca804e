package dev.mpirecords.internal.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A thread that samples waits, and tells once of each that has lasted a given time. */
public final class Patience<W> implements Runnable {
  /**
   * When a wait starts to look suspicious. The property is no setting: it spares tests the wait.
   */
  public static final int USUAL_SECONDS =
      Integer.getInteger("mpirecords.internal.patienceSeconds", 10);

  private static final Duration SHORTEST_PERIOD = Duration.ofMillis(1);
  private static final Duration LONGEST_PERIOD = Duration.ofMillis(250);

  private final Duration period;
  private final long samples;
  private final Supplier<List<W>> waits;
  private final Consumer<List<W>> outlasted;
  private final Thread thread = new Thread(null, this, "mpi-records-watchdog", 0, false);

  public Patience(Duration limit, Supplier<List<W>> waits, Consumer<List<W>> outlasted) {
    long nanos = TimeUnit.NANOSECONDS.convert(limit);
    period =
        Duration.ofNanos(
            Math.clamp(nanos / 4, SHORTEST_PERIOD.toNanos(), LONGEST_PERIOD.toNanos()));
    samples = Math.ceilDiv(nanos, period.toNanos());
    this.waits = waits;
    this.outlasted = outlasted;
  }

  public Patience<W> start() {
    thread.setDaemon(true);
    thread.start();
    return this;
  }

  public void stop() {
    thread.interrupt();
  }

  @Override
  public void run() {
    Map<W, Long> ages = Map.of();
    while (true) {
      try {
        Thread.sleep(period);
        ages = sample(ages);
      } catch (InterruptedException stopped) {
        return;
      } catch (OutOfMemoryError _) {
        // There may be room at the next sample.
      }
    }
  }

  /** Returns how many earlier samples have seen each present wait. */
  private Map<W, Long> sample(Map<W, Long> before) {
    Map<W, Long> ages = new HashMap<>();
    List<W> due = new ArrayList<>();
    for (W wait : waits.get()) {
      long age = before.getOrDefault(wait, -1L) + 1;
      ages.put(wait, age);
      if (age == samples) {
        due.add(wait);
      }
    }
    if (!due.isEmpty()) {
      outlasted.accept(due);
    }
    return ages;
  }
}
