package dev.mpirecords.junit;

import dev.mpirecords.junit.Link.Kind;
import dev.mpirecords.junit.RankProcesses.Event;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.opentest4j.TestAbortedException;

/** Leads one set of ranks through tests, and turns what they report into verdicts. */
final class Launch {
  private static final Duration START_AND_END_LIMIT = Duration.ofMinutes(2);

  /** How long the others may go on once a rank has left a test early. They may wait for it. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** How long ranks get to dump their stacks, and a launcher to explain a rank's death. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(10);

  private final LaunchPlan plan;
  private final int ranks;
  private final List<TestClass> served = new ArrayList<>();
  private final RankProcesses processes;
  private boolean usable;

  Launch(LaunchPlan plan) throws IOException {
    this.plan = plan;
    ranks = plan.ranks();
    processes = new RankProcesses(plan);
  }

  boolean isUsable() {
    return usable;
  }

  LaunchPlan plan() {
    return plan;
  }

  /** Whether the class would find its static fields, and those of its outer classes, untouched. */
  boolean isNewTo(TestClass testClass) {
    return served.stream()
        .allMatch(earlier -> Collections.disjoint(earlier.nesting(), testClass.nesting()));
  }

  /** Whether all ranks have lived through an idle time. If not, this ends the rest. */
  boolean hasSurvived() throws IOException {
    usable = !processes.hasNews();
    destroyIfSpoiled();
    return usable;
  }

  void awaitStart() throws IOException, InterruptedException {
    try {
      collect("start-up", START_AND_END_LIMIT);
      usable = true;
    } finally {
      destroyIfSpoiled();
    }
  }

  void beginClass(TestClass testClass) {
    served.add(testClass);
    processes.tellAll(Kind.BEGIN_CLASS, testClass.encode());
  }

  void run(Method test, int timeoutSeconds) throws IOException, InterruptedException {
    usable = false;
    try {
      List<Event> reports =
          ask(Kind.RUN, RankFixture.idOf(test), test.getName(), Duration.ofSeconds(timeoutSeconds));
      List<Event> aborted = ofKind(Kind.ABORTED, reports);
      // If only some ranks gave up, the others may have left messages behind.
      usable = aborted.isEmpty() || aborted.size() == ranks;
      if (!aborted.isEmpty()) {
        throw new TestAbortedException(name(aborted.getFirst()) + ": " + aborted.getFirst().text());
      }
    } finally {
      destroyIfSpoiled();
    }
  }

  void endClass() throws IOException, InterruptedException {
    usable = false;
    try {
      if (ask(Kind.END_CLASS, "", "@AfterAll", START_AND_END_LIMIT).size() < ranks) {
        throw new AssertionError("An assumption in @AfterAll stopped only some of the ranks.");
      }
      processes.removeTempDirs();
      usable = true;
    } finally {
      destroyIfSpoiled();
    }
  }

  /** Whether the last class has left nothing behind that another could meet. */
  boolean isTidy() throws IOException, InterruptedException {
    usable = false;
    try {
      boolean tidy = findsNothing(Kind.FIND_ACTIVITY) && findsNothing(Kind.FIND_MESSAGES);
      usable = true;
      return tidy;
    } finally {
      destroyIfSpoiled();
    }
  }

  private boolean findsNothing(Kind search) throws InterruptedException {
    String activity = "the search for what the class left behind";
    return ofKind(Kind.FOUND, ask(search, "", activity, START_AND_END_LIMIT)).isEmpty();
  }

  void finish() throws IOException, InterruptedException {
    usable = false;
    try {
      processes.tellAll(Kind.FINISH, "");
      if (!processes.endsWithin(START_AND_END_LIMIT)) {
        throw timeout("Mpi.finish", START_AND_END_LIMIT);
      }
      if (processes.exitCode() != 0) {
        throw new AssertionError(
            "The ranks did not end cleanly after the last test of %s.%s"
                .formatted(
                    served.stream().map(done -> done.nesting().getLast().getName()).toList(),
                    remains()));
      }
    } finally {
      destroyIfSpoiled();
    }
  }

  private List<Event> ask(Kind order, String text, String activity, Duration limit)
      throws InterruptedException {
    processes.tellAll(order, text);
    List<Event> reports = collect(activity, limit);
    processes.tellAll(Kind.REST, "");
    return reports;
  }

  private void destroyIfSpoiled() throws IOException {
    if (!usable) {
      processes.destroy();
    }
  }

  /** Waits for a report from each rank, and throws if one failed, died or took too long. */
  private List<Event> collect(String activity, Duration limit) throws InterruptedException {
    List<Event> reports = new ArrayList<>();
    long deadline = System.nanoTime() + limit.toNanos();
    boolean cutShort = false;
    while (reports.size() < ranks) {
      Event event = processes.next(deadline);
      if (event == null && cutShort) {
        break;
      }
      if (event == null) {
        throw timeout(activity, limit);
      }
      if (event.kind() == Kind.CLOSED) {
        throw new AssertionError(
            failures(reports) + name(event) + " ended during " + activity + "." + remains());
      }
      reports.add(event);
      if (!cutShort && (event.kind() == Kind.FAILED || event.kind() == Kind.ABORTED)) {
        cutShort = true;
        deadline = System.nanoTime() + GRACE.toNanos();
      }
    }
    if (!ofKind(Kind.FAILED, reports).isEmpty()) {
      List<Integer> running =
          IntStream.range(0, ranks)
              .filter(rank -> reports.stream().noneMatch(report -> report.rank() == rank))
              .boxed()
              .toList();
      throw new AssertionError(
          failures(reports)
              + (running.isEmpty() ? "" : "Still running, and stopped: ranks " + running));
    }
    return reports;
  }

  /** In the order of arrival, since the first failure tends to cause the others. */
  private String failures(List<Event> reports) {
    return ofKind(Kind.FAILED, reports).stream()
        .map(report -> name(report) + " failed: " + report.text() + "\n")
        .collect(Collectors.joining());
  }

  private AssertionError timeout(String activity, Duration limit) throws InterruptedException {
    int asked = processes.tellAll(Kind.DUMP, "");
    List<Event> dumps = new ArrayList<>();
    long deadline = System.nanoTime() + LAST_WORDS.toNanos();
    while (dumps.size() < asked) {
      Event event = processes.next(deadline);
      if (event == null) {
        break;
      }
      if (event.kind() == Kind.STACKS) {
        dumps.add(event);
      }
    }
    return new AssertionError(
        "%s did not end within %d s. %d of %d ranks gave their stacks.%s"
            .formatted(
                activity,
                limit.toSeconds(),
                dumps.size(),
                ranks,
                dumps.stream()
                    .sorted(Comparator.comparingInt(Event::rank))
                    .map(dump -> "\n\n--- " + name(dump) + " ---\n" + dump.text())
                    .collect(Collectors.joining())));
  }

  private String remains() throws InterruptedException {
    String exit =
        processes.endsWithin(LAST_WORDS) ? " Exit code " + processes.exitCode() + "." : "";
    return exit + " The last output was:\n" + processes.lastOutput();
  }

  private String name(Event event) {
    return event.rank() < 0 ? "a process" : "rank " + event.rank() + " of " + ranks;
  }

  private static List<Event> ofKind(Kind kind, List<Event> events) {
    return events.stream().filter(event -> event.kind() == kind).toList();
  }
}
