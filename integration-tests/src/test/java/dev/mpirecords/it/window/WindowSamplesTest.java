package dev.mpirecords.it.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The samples check their own results, and fail if one is wrong. */
@Tag("once")
class WindowSamplesTest {
  @ParameterizedTest
  @CsvSource({
    "counter.WorkCounter, 3 ranks found all 78498 primes",
    "hashtable.HashTable, Each of 100 accounts has all 3 payments",
    "sharedtable.SharedTable, integral is 2 on all 3 ranks"
  })
  void aSampleGetsItsResultOnThreeRanks(String sample, String verdict) {
    Job job = Job.of(3, Program.java("dev.mpirecords.samples." + sample));

    assertThat(job.run().assertSuccess().output()).contains(verdict);
  }
}
