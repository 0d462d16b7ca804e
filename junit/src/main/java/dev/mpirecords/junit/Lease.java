package dev.mpirecords.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class's sole use of a launch. It takes another after a test has spoiled the ranks. */
final class Lease implements AutoCloseable {
  /** What the tests of a class must have in common to run on the same ranks. */
  record Terms(TestClass testClass, int ranks, List<String> jvmArgs, boolean isolated) {}

  private final Terms terms;
  private final IdleLaunches idle;
  private @Nullable Launch launch;

  Lease(Terms terms, IdleLaunches idle) {
    this.terms = terms;
    this.idle = idle;
  }

  synchronized void run(Method test, int timeoutSeconds) throws IOException, InterruptedException {
    if (launch == null || !launch.isUsable()) {
      LaunchPlan plan = LaunchPlan.of(terms.testClass(), terms.ranks(), terms.jvmArgs());
      launch = terms.isolated() ? null : idle.take(plan, terms.testClass());
      if (launch == null) {
        launch = new Launch(plan);
        launch.awaitStart();
      }
      launch.beginClass(terms.testClass());
    }
    launch.run(test, timeoutSeconds);
  }

  @Override
  public synchronized void close() throws IOException {
    if (launch == null || !launch.isUsable()) {
      return;
    }
    try {
      launch.endClass();
      if (!terms.isolated() && launch.isTidy()) {
        idle.add(launch);
      } else {
        // Ending MPI is what reports a pending request, and here it counts against this class.
        launch.finish();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
