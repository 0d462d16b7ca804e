package dev.mpirecords.it.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs the samples whose ranks are all Java, and the seeded random tests, in strict mode. */
@Tag("once")
class CorrectProgramsTest {
  private static final String[] TESTS = {
    "collective.SimulationSamplesTest",
    "window.WindowSamplesTest",
    "types.FarmTest",
    "device.GpuSampleTest",
    "reduce.ReductionProgramsTest",
    "collective.RandomCollectivesTest",
    "reduce.RandomReductionsTest",
    "window.RandomAccessesTest",
    "message.MixedReceivesTest",
    "file.GridTest",
    "pattern.DistributedTest#redistributeKeepsTheOrderOfRanksAndPositions",
    "pattern.DistributedTest#redistributeClosesUpAroundThousandsOfLeavers",
    "pattern.DistributedTest#sortIsStableAndGivesEvenShares",
    "pattern.DistributedTest#theRoundsOfASparseExchangeNeverMix",
    "pattern.DistributedTest#mapGivesTheResultsInOrder"
  };

  private static DiscoverySelector select(String name) {
    return name.contains("#")
        ? DiscoverySelectors.selectMethod(
            "dev.mpirecords.it." + name + "(dev.mpirecords.Communicator)")
        : DiscoverySelectors.selectClass("dev.mpirecords.it." + name);
  }

  private static void assertAllPassInStrictMode(String jvmArg) {
    Properties before = (Properties) System.getProperties().clone();
    System.setProperty("mpirecords.checked", "strict");
    System.setProperty(
        "mpirecords.jvmargs",
        (System.getProperty("mpirecords.jvmargs", "") + " " + jvmArg).strip());
    try {
      Job.of(2, Program.java("dev.mpirecords.samples.hello.Hello")).run().assertSuccess();
      EngineExecutionResults results =
          EngineTestKit.engine("junit-jupiter")
              .selectors(
                  Stream.of(TESTS)
                      .map(CorrectProgramsTest::select)
                      .toArray(DiscoverySelector[]::new))
              .execute();

      assertThat(
              results
                  .allEvents()
                  .failed()
                  .map(
                      event ->
                          event.getTestDescriptor().getUniqueId()
                              + ": "
                              + event.getRequiredPayload(TestExecutionResult.class).getThrowable()))
          .isEmpty();
      assertThat(results.testEvents().succeeded().count()).isGreaterThan(TESTS.length);
    } finally {
      System.setProperties(before);
    }
  }

  @Test
  @Tag("slow")
  @Tag("c")
  void noneIsTakenForADeadlock() {
    assertAllPassInStrictMode("");
  }

  @Test
  @Tag("all")
  void noneIsTakenForADeadlockThoughOneRankIsSlow(@TempDir Path folder) throws IOException {
    Path sleeps = Files.createFile(folder.resolve("sleeps"));

    assertAllPassInStrictMode(Dawdling.option(folder, sleeps));
    assertThat(Files.readAllLines(sleeps)).hasSizeGreaterThan(TESTS.length);
  }
}
