package dev.mpirecords.it.hang;

import static dev.mpirecords.it.hang.Programs.STRICT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

@Tag("once")
@Tag("slow")
class NoFalseAlarmTest {
  private final Programs programs = new Programs(SlowRanks.class);

  @TestFactory
  Stream<DynamicTest> aRankThatCanStillActIsNotStuck() {
    for (String method :
        List.of(
            "aVirtualThreadSleeps",
            "aVirtualThreadComputes",
            "aThreadIsInNativeCode",
            "threadsWakeEachOther",
            "aTaskIsScheduled",
            "aWaitHasATimeLimit",
            "anOpIsSlow",
            "theReceiverIsLate")) {
      programs.add(
          2,
          method,
          // A report of doubt is right for some of these, once a busy machine has made them longer.
          List.of(STRICT, "-Dmpirecords.internal.patienceSeconds=60"),
          outcome -> assertThat(outcome.assertSuccess().output()).doesNotContain("eadlock"));
    }
    programs.add(
        2,
        "aThreadSleeps",
        List.of(STRICT, "-Dmpirecords.internal.patienceSeconds=2"),
        outcome ->
            assertThat(outcome.assertSuccess().output())
                .containsOnlyOnce("Possible deadlock")
                .contains(
                    "The job goes on, because on rank 0 its thread \"alarm\" may still make a call",
                    "rank 1 waits for rank 0 in receive(int, source 0, tag 0)"));
    return programs.tests();
  }
}
