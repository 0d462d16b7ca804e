package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.samples.dynamics.MolecularDynamics;
import dev.mpirecords.samples.heat.Heat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The samples compare their result with a run on one rank, and fail if it differs. */
@Tag("per-library")
class SimulationSamplesTest {
  @Test
  void particlesMigrateAmongThreeRanksAndEndWhereTheyDoOnOne() {
    Outcome outcome = Job.of(3, Program.java(MolecularDynamics.class, "20")).run().assertSuccess();

    assertThat(outcome.output())
        .containsPattern(
            "400 atoms, 20 steps, 3 ranks, [1-9]\\d* migrations: the same as on one rank");
  }

  @Test
  void heatSpreadsOverAGridOfFourRanksAsItDoesOnOne() {
    Outcome outcome = Job.of(4, Program.java(Heat.class, "20")).run().assertSuccess();

    assertThat(outcome.output())
        .contains("20 steps on a grid of [2, 2]", "the same as on one rank");
  }
}
