package dev.mpirecords.it.support;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs one row of the matrix for {@code ./dev test}, which saves starting Maven for each. The
 * script finds the lines that begin with {@code [row]} among whatever the tests print.
 */
final class RowRunner implements TestExecutionListener {
  private static final int SHOWN_LINES = 12;

  private final Map<TestIdentifier, Instant> starts = new HashMap<>();

  /** Takes a JUnit tag expression. */
  static void main(String[] args) {
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectPackage("dev.mpirecords.it"))
                // As in Surefire, a static nested class is a fixture and not a test.
                .filters(
                    ClassNameFilter.includeClassNamePatterns("[^$]*Tests?"),
                    TagFilter.includeTags(args[0]))
                .build(),
            new RowRunner());
    // A thread that a test left running must not keep the row alive.
    System.exit(0);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    starts.put(test, Instant.now());
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    say("skipped " + nameOf(test));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    long millis = Duration.between(starts.remove(test), Instant.now()).toMillis();
    String verdict =
        switch (result.getStatus()) {
          case SUCCESSFUL -> test.isTest() ? "passed" : "ended";
          case ABORTED -> "skipped";
          case FAILED -> "FAILED";
        };
    say(verdict + " " + nameOf(test) + " in " + millis + " ms");
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      Throwable failure = result.getThrowable().orElseThrow();
      Stream<String> lines = failure.toString().lines().filter(line -> !line.isBlank());
      lines.limit(SHOWN_LINES).forEach(line -> say("    " + line));
      failure.printStackTrace(System.out);
    }
  }

  private static String nameOf(TestIdentifier test) {
    if (test.getSource().orElse(null) instanceof MethodSource method) {
      String name = method.getJavaClass().getSimpleName() + "." + method.getMethodName();
      return test.getDisplayName().startsWith(method.getMethodName())
          ? name
          : name + " (" + test.getDisplayName() + ")";
    }
    return test.getDisplayName();
  }

  private static void say(String line) {
    System.out.println("[row] " + line);
  }
}
