package dev.mpirecords.it.hang;

import static dev.mpirecords.it.hang.Programs.STRICT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DeadlockTest {
  private final Programs programs = new Programs(Deadlocks.class);

  private Consumer<Outcome> endsWith(String... lines) {
    return outcome -> {
      assertThat(outcome.output())
          .containsOnlyOnce("Deadlock: these ranks wait for each other, so the job ends.")
          .contains(programs.withLines(lines))
          .doesNotContain("told to terminate");
      assertThat(outcome.exitCode()).isNotZero();
    };
  }

  private void expect(int ranks, String method, String... lines) {
    programs.add(ranks, method, List.of(STRICT), endsWith(lines));
  }

  @Test
  @Tag("per-library")
  void aWrongTagEndsTheJobWithOneReportOfWhoWaitsForWhom() {
    endsWith(
            "rank 0 waits for rank 1 in send(Particle, destination 1, tag 5) at {tag5}\n",
            "rank 1 waits for rank 0 in receive(Particle, source 0, tag 6) at {tag6}; unmatched: source 0, tag 5\n")
        .accept(programs.run(2, "wrongTag", STRICT));
  }

  @TestFactory
  @Tag("once")
  @Tag("slow")
  Stream<DynamicTest> everyKindOfWaitIsFoundAndNamedWithItsLine() {
    programs.add(
        2,
        "bothSendFirst",
        List.of("-Dmpirecords.checked=Strict", "-Dmpirecords.threads=funneled"),
        endsWith(
            "rank 0 waits for rank 1 in send(double, destination 1, tag 0) at {sendFirst}",
            "rank 1 waits for rank 0 in send(double, destination 0, tag 0) at {sendFirst}",
            "use sendReceive"));
    expect(
        2,
        "oneReceiveTooMany",
        "rank 0 waits for rank 1 in sendReceive for receive(int, source 1, tag 0) at {exchange}",
        "rank 1 waits for rank 0 in receive(int, source 0, tag 0) at {surplus}");
    expect(
        2,
        "wrongCommunicator",
        "rank 1 waits for rank 0 in probe(source 1, tag 0) at {probe}\n",
        "on the communicator from split at {reversed}, where this is rank 0",
        "unmatched on the world: source 0, tag 0");
    expect(
        3,
        "aWorkerDies",
        "NumberFormatException",
        "rank 1 waits for ranks 0, 2 in Mpi.finish at Programs.java",
        "rank 2 waits for ranks 0, 1 in receive(int, any source, any tag) at {orphan}");
    expect(
        2,
        "aMessageIsNeverReceived",
        "rank 0 waits for rank 1 in Mpi.finish for send(int, destination 1, tag 3)",
        "pending: send(int, destination 1, tag 3) started at {forgotten}, on the world",
        "never received");
    expect(
        2,
        "collectivesInAnotherOrder",
        "rank 0 waits for rank 1 in broadcast(int, root 0) at {broadcast}",
        "rank 1 waits for rank 0 in await for barrierAsync at {barrier}");
    expect(
        3,
        "requestsAndIdleThreads",
        "rank 0 waits for ranks 1, 2 in awaitAny for receive(int, source 1, tag 1) or receive(int, source 2, tag 2) at {awaitAny}",
        "rank 1 waits for rank 2 in receive(int, source 2, tag 0) at {virtual}\n  in thread \"listener\"",
        "rank 2 waits for rank 0 in a future for receive(int, source 0, tag 0) started at {future}");
    expect(
        2,
        "aWindowAndAFile",
        "rank 0 waits for rank 1 in Window.synchronize(window of int) at {synchronize}",
        "rank 1 waits for rank 0 in Npy.write for duplicate at {write}");
    expect(
        2,
        "aLockIsHeldDuringAReceive",
        "rank 0 waits for rank 1 in receive(int, source 1, tag 0) at {locked}",
        "rank 1 waits for rank 0 in Window.update for a lock(int on rank 0) at {update}");
    expect(
        2,
        "aHaloAndAPattern",
        "rank 0 waits for rank 1 in await for halo(int) at {halo}",
        "rank 1 waits for rank 0 in Distributed.sparseExchange at {sparse}");
    expect(
        7,
        "twoOfSeven",
        "rank 5 waits for rank 6 in receive(int, source 6, tag 0) at {pair}",
        "rank 6 waits for rank 5 in receive(int, source 5, tag 0) at {pair}");
    expect(1, "alone", "rank 0 waits for itself in send(int, destination 0, tag 0) at {self}");
    return programs.tests();
  }

  @Test
  @Tag("once")
  @Tag("slow")
  void aRankThatIsNotStrictEndsTheJobWithTheSettingsName() {
    Outcome outcome =
        Job.of(1, programs.program("wrongTag", STRICT, "-Dmpirecords.internal.patienceSeconds=1"))
            .and(1, programs.program("wrongTag", "-Dmpirecords.checked=false"))
            .run();

    assertThat(outcome.output())
        .contains("rank 0 has mpirecords.checked=strict, but rank 1 has not joined in");
    assertThat(outcome.exitCode()).isNotZero();
  }
}
