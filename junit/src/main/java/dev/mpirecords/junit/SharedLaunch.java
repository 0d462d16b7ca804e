package dev.mpirecords.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Serves the tests of one plan in turn, and launches afresh after one has spoiled the ranks. */
final class SharedLaunch implements AutoCloseable {
  private final LaunchPlan plan;
  private @Nullable Launch launch;

  SharedLaunch(LaunchPlan plan) {
    this.plan = plan;
  }

  synchronized void run(Method test, int timeoutSeconds) throws IOException, InterruptedException {
    if (launch == null || !launch.isUsable()) {
      launch = new Launch(plan);
      launch.awaitStart();
    }
    launch.run(test, timeoutSeconds);
  }

  @Override
  public synchronized void close() throws IOException {
    if (launch != null && launch.isUsable()) {
      try {
        launch.finish();
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
