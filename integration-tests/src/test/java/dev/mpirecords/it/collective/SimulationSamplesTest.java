package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.samples.dynamics.MolecularDynamics;
import dev.mpirecords.samples.heat.Heat;
import dev.mpirecords.samples.search.BreadthFirstSearch;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples compare their result with a run on one rank, and fail if it differs. */
@Tag("per-library")
class SimulationSamplesTest {
  @TempDir Path folder;

  private String run(int ranks, Class<?> sample, int lastStep) {
    String checkpoint = folder.resolve("state.npz").toString();
    return Job.of(ranks, Program.java(sample, String.valueOf(lastStep), checkpoint))
        .run()
        .assertSuccess()
        .output();
  }

  @Test
  void particlesMigrateAmongThreeRanksThenTwoAndEndWhereTheyDoOnOne() {
    assertThat(run(3, MolecularDynamics.class, 20))
        .contains("Steps 0 to 20: the same as on one rank");
    assertThat(run(2, MolecularDynamics.class, 30))
        .contains("Steps 20 to 30: the same as on one rank");
  }

  @Test
  @Tag("once")
  void aKnightReachesEverySquareOfAChessboardInSixMoves() {
    assertThat(
            Job.of(3, Program.java(BreadthFirstSearch.class, "8")).run().assertSuccess().output())
        .contains("as on one rank: [1, 2, 9, 20, 21, 10, 1]");
  }

  @Test
  void heatSpreadsOverAGridOfFourRanksThenThreeAsItDoesOnOne() {
    assertThat(run(4, Heat.class, 20))
        .contains("Steps 0 to 20 on a grid of [2, 2]", "the same as on one rank");
    assertThat(run(3, Heat.class, 30))
        .contains("Steps 20 to 30 on a grid of [3, 1]", "the same as on one rank");
  }
}
