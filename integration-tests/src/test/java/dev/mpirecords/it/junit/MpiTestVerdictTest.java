package dev.mpirecords.it.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.util.ExceptionUtils;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Runs classes of tests that go wrong on purpose, and looks at what JUnit is told. */
class MpiTestVerdictTest {
  /** Names the file where ranks note their process ids. It also switches the fixtures on. */
  private static final String PIDS = "mpirecords.test.pids";

  @TempDir Path folder;

  @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
  abstract static class Fixture {
    @BeforeEach
    void noteProcess() throws IOException {
      Files.writeString(
          Path.of(System.getProperty(PIDS)),
          ProcessHandle.current().pid() + "\n",
          StandardOpenOption.APPEND);
    }
  }

  /** Also checks that no rank outlives the class, and how many there were. */
  private EngineExecutionResults run(Class<? extends Fixture> fixture, int processes)
      throws IOException {
    Path pids = Files.createFile(folder.resolve("pids"));
    System.setProperty(PIDS, pids.toString());
    EngineExecutionResults results;
    try {
      results = EngineTestKit.engine("junit-jupiter").selectors(selectClass(fixture)).execute();
    } finally {
      System.clearProperty(PIDS);
    }
    assertThat(Files.readAllLines(pids).stream().distinct())
        .hasSize(processes)
        .noneMatch(pid -> Files.exists(Path.of("/proc", pid, "exe")));
    return results;
  }

  private static List<String> messages(Events events) {
    return events
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .map(result -> ExceptionUtils.readStackTrace(result.getThrowable().orElseThrow()))
        .toList();
  }

  @EnabledIfSystemProperty(named = PIDS, matches = ".+")
  static class Hanging extends Fixture {
    @MpiTest(timeoutSeconds = 2)
    void hangs(Communicator world) throws InterruptedException {
      if (world.rank() == 0) {
        world.barrier();
      }
      Thread.ofVirtual().name("forgotten").start(Hanging::waitForEver).join();
    }

    private static void waitForEver() {
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Test
  @Tag("per-library")
  void aHangEndsAtTheLimitWithEveryRanksStacksAndLeavesNoProcess() throws IOException {
    assertThat(messages(run(Hanging.class, 2).allEvents().failed()))
        .singleElement()
        .asString()
        .containsSubsequence(
            "hangs did not end within 2 s",
            "rank 0 of 2",
            "rank 0 waits in barrier at MpiTestVerdictTest.java:",
            ".barrier(",
            "rank 1 of 2",
            "\"forgotten\" virtual",
            "waitForEver");
  }

  @EnabledIfSystemProperty(named = PIDS, matches = ".+")
  static class Abandoning extends Fixture {
    @MpiTest(strict = true, timeoutSeconds = 3600)
    void leavesAMessage(Communicator world) {
      if (world.rank() == 0) {
        world.sendAsync(MpiType.INT, 1, 1, 4);
      }
    }
  }

  @Test
  @Tag("once")
  @Tag("slow")
  void aStrictTestFailsWithTheReportIfARankWaitsForOneThatHasLeftIt() throws IOException {
    assertThat(messages(run(Abandoning.class, 2).allEvents().failed()))
        .singleElement()
        .asString()
        .contains(
            "Deadlock",
            "send(int, destination 1, tag 4) started at MpiTestVerdictTest.java:",
            "rank 1 waits for rank 0 in the end of the test");
  }

  @EnabledIfSystemProperty(named = PIDS, matches = ".+")
  static class Failing extends Fixture {
    @MpiTest(timeoutSeconds = 3600)
    @Order(1)
    void failsWhileTheOtherWaits(Communicator world) {
      assertThat(world.rank()).as("the rank").isZero();
      world.barrier();
    }

    @MpiTest(timeoutSeconds = 3600)
    @Order(2)
    void dies(Communicator world) {
      world.barrier();
      if (world.rank() == 1) {
        System.err.println("out of luck");
        Runtime.getRuntime().halt(9);
      }
      world.barrier();
    }

    @MpiTest
    @Order(3)
    void givesUp(Communicator world) {
      assumeTrue(world.size() > 100, "too few ranks");
    }

    @MpiTest
    @Order(4)
    void passes(Communicator world) {
      world.barrier();
    }

    @MpiTest(ranks = {})
    @Order(5)
    void hasNoRanks() {}
  }

  @Test
  @Tag("once")
  @Timeout(300)
  void aFailureOrDeathIsReportedAtOnceAndLaterTestsGetFreshRanks() throws IOException {
    EngineExecutionResults results = run(Failing.class, 6);

    assertThat(messages(results.allEvents().failed()))
        .satisfiesExactly(
            failure ->
                assertThat(failure)
                    .contains(
                        "rank 1 of 2 failed",
                        "[the rank]",
                        "failsWhileTheOtherWaits(MpiTestVerdictTest.java:")
                    .contains("Still running, and stopped: ranks [0]"),
            death -> assertThat(death).contains("rank 1 of 2 ended during dies", "out of luck"),
            misuse -> assertThat(misuse).contains("hasNoRanks has ranks = []"));
    assertThat(messages(results.testEvents().aborted()))
        .singleElement()
        .asString()
        .contains("too few ranks");
    assertThat(results.testEvents().succeeded().count()).isOne();
  }

  @EnabledIfSystemProperty(named = PIDS, matches = ".+")
  static class Untidy extends Fixture {
    @MpiTest(ranks = 1)
    void forgetsARequest(Communicator world) {
      assertThat(world.receiveAsync(MpiType.INT, 0, 77)).isNotNull();
    }
  }

  @Test
  @Tag("once")
  void aRequestLeftPendingFailsTheClass() throws IOException {
    Events failed = run(Untidy.class, 1).containerEvents().failed();

    assertThat(messages(failed)).singleElement().asString().contains("requests pending", "77");
  }

  @EnabledIfSystemProperty(named = PIDS, matches = ".+")
  static class BadTearDown extends Fixture {
    @AfterAll
    static void afterAll() {
      assertThat(Mpi.isRunning()).as("on a rank").isFalse();
    }

    @MpiTest(ranks = 1)
    void passes() {}
  }

  @Test
  @Tag("once")
  void afterAllRunsOnTheRanksAndCanFailTheClass() throws IOException {
    Events failed = run(BadTearDown.class, 1).containerEvents().failed();

    assertThat(messages(failed))
        .singleElement()
        .asString()
        .contains("rank 0 of 1 failed", "[on a rank]");
  }
}
