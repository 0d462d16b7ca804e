package dev.mpirecords.junit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The launches of a JUnit run that wait for another class. */
final class IdleLaunches implements AutoCloseable {
  /** Idle ranks use no processor, but each holds a JVM's memory. */
  private static final int MOST_RANKS = 16;

  /** The one that has waited longest comes first. */
  private final List<Launch> launches = new ArrayList<>();

  /** Kept for the end of the run, since the class that is running is not to blame. */
  private final List<Throwable> failures = new ArrayList<>();

  synchronized @Nullable Launch take(LaunchPlan plan, TestClass testClass) throws IOException {
    for (Launch launch : List.copyOf(launches).reversed()) {
      if (launch.plan().equals(plan) && launch.isNewTo(testClass)) {
        launches.remove(launch);
        if (launch.hasSurvived()) {
          return launch;
        }
      }
    }
    return null;
  }

  synchronized void add(Launch launch) {
    launches.add(launch);
    while (launches.stream().mapToInt(idle -> idle.plan().ranks()).sum() > MOST_RANKS) {
      finishOldest();
    }
  }

  private void finishOldest() {
    Launch oldest = launches.removeFirst();
    try {
      if (oldest.hasSurvived()) {
        oldest.finish();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (AssertionError | IOException failure) {
      failures.add(failure);
    }
  }

  @Override
  public synchronized void close() {
    while (!launches.isEmpty()) {
      finishOldest();
    }
    if (!failures.isEmpty()) {
      Throwable first = failures.removeFirst();
      failures.forEach(first::addSuppressed);
      throw new AssertionError(first.getMessage(), first);
    }
  }
}
