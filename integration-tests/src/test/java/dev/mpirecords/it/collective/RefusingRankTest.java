package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiType;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One rank refuses its input while the other waits in the collective. The job must end. */
@Tag("once")
class RefusingRankTest {
  private static Outcome run(String sequel) {
    Outcome outcome = Job.of(2, Program.java(Rank.class, sequel)).timeoutSeconds(60).run();
    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output()).contains("on rank 1: there are 1 values for 2 ranks");
    return outcome;
  }

  @Test
  void anUncaughtRefusalEndsTheJobWithItsMessage() {
    assertThat(run("throw").output()).contains("rank 1 of 2 failed");
  }

  @Test
  void aRankThatCatchesItsRefusalAndFinishesEndsTheJob() {
    assertThat(run("finish").output())
        .contains("rank 1 refused its input to allToAll", "in Mpi.finish");
  }

  @Test
  void aRankThatCatchesItsRefusalAndJoinsAnotherCollectiveEndsTheJob() {
    assertThat(run("barrier").output())
        .contains("rank 1 refused its input to allToAll", "in barrier");
  }

  static final class Rank {
    private Rank() {}

    public static void main(String[] args) {
      Mpi.run(
          world -> {
            try {
              world.allToAll(MpiType.INT, world.rank() == 1 ? List.of(1) : List.of(1, 2));
            } catch (MpiUsageException refusal) {
              if (args[0].equals("throw")) {
                throw refusal;
              }
            }
            if (args[0].equals("barrier")) {
              world.barrier();
            }
          });
    }
  }
}
