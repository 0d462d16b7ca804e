package dev.mpirecords.it.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("per-library")
class FarmTest {
  @Test
  void twoWorkersCarryOutSealedCommands() {
    assertThat(
            Job.of(3, Program.java("dev.mpirecords.samples.farm.Farm"))
                .run()
                .assertSuccess()
                .lines())
        .contains("2 workers counted {primes=9592, words=9}");
  }
}
