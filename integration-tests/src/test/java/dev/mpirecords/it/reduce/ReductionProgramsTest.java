package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("per-library")
class ReductionProgramsTest {
  @Test
  void kMeansFindsTheSameClustersOnTwoRanksAsOnOne() {
    Outcome outcome = Job.of(2, Program.java("dev.mpirecords.samples.kmeans.KMeans")).run();
    assertThat(outcome.assertSuccess().lines()).contains("2 ranks found the same clusters as one");
  }

  @Test
  void wordCountMergesTheCountsOfThreeRanks(@TempDir Path folder) throws IOException {
    Path text =
        Files.writeString(folder.resolve("a text.txt"), "The cat, the hat.\n\nTHE größe\ncat\n");
    Program program = Program.java("dev.mpirecords.samples.wordcount.WordCount", text.toString());
    assertThat(Job.of(3, program).run().assertSuccess().lines())
        .containsSubsequence("3 the", "2 cat", "1 hat", "3 ranks counted the same words as one");
  }

  @Test
  void anOpThatThrowsEndsTheJobWithItsOwnStackTrace() {
    Outcome outcome = Job.of(2, Program.java(Throwing.class)).run();
    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output())
        .contains("IllegalStateException: thrown by the op")
        .doesNotContain("has a result");
  }

  static final class Throwing {
    private Throwing() {}

    static void main() {
      Op<Long> op =
          Op.of(
              (_, _) -> {
                throw new IllegalStateException("thrown by the op");
              });
      Mpi.run(
          world -> IO.println(world.allReduce(MpiType.LONG, 1L, op) + ": this rank has a result"));
    }
  }
}
