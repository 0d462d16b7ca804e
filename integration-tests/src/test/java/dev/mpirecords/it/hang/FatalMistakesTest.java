package dev.mpirecords.it.hang;

import static dev.mpirecords.it.hang.Programs.STRICT;
import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.window.Window;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The rows of docs/mistakes.md that show only at the end of a job. */
@Tag("once")
@Tag("slow")
class FatalMistakesTest {
  private final Programs programs = new Programs(FatalMistakesTest.class);

  static void requestsEndButAreNeverAwaited(Communicator world) {
    Window<Integer> window = Window.allocate(world, INT, 1);
    if (world.rank() == 0) {
      world.receiveAsync(MpiBuffer.of(new int[1]), 1, 4); // receive
      world.broadcastAsync(INT, null, 1); // broadcast
      window.getAsync(1, 0); // get
    } else {
      world.send(INT, 7, 0, 4);
      world.broadcastAsync(INT, 7, 1).await();
    }
    window.synchronize();
  }

  static void aMatchedMessageIsNeverReceived(Communicator world) {
    if (world.rank() == 0) {
      world.send(INT, 7, 1, 4);
    } else {
      world.matchProbe(0, 4); // matched
    }
  }

  static void onlyOneRankAllocatesAWindow(Communicator world) {
    if (world.rank() == 0) {
      Window.allocate(world, INT, 1); // allocate
    }
  }

  static void whatIsLeftOverLosesNothing(Communicator world) {
    int other = 1 - world.rank();
    Communicator own = world.duplicate();
    Datatype.of(INT).contiguous(2);
    Window<Integer> window = Window.allocate(own, INT, 1);
    window.putAsync(7, other, 0);
    window.synchronize();
    own.sendAsync(INT, 7, other, 0);
    own.matchProbe(other, 0).receive(INT);
    own.matchProbe(Communicator.PROC_NULL, 0);
    own.receiveAsync(INT, other, 1).cancel();
    own.barrierAsync().toFuture().join();
  }

  private void expect(String method, String... lines) {
    programs.add(
        2,
        method,
        List.of(STRICT),
        outcome -> {
          assertThat(outcome.output()).contains(programs.withLines(lines));
          assertThat(outcome.exitCode()).isNotZero();
        });
  }

  @TestFactory
  Stream<DynamicTest> strictModeNamesWhatWasLeftUndone() {
    expect(
        "onlyOneRankAllocatesAWindow",
        "rank 0 waits for rank 1 in Window.allocate",
        "at {allocate}",
        "rank 1 waits for rank 0 in Mpi.finish");
    expect(
        "requestsEndButAreNeverAwaited",
        "rank 0 came to the end with requests pending (3)",
        "receive from rank 1 (tag 4), started at {receive}",
        "broadcastAsync with root 1, started at {broadcast}",
        "getAsync on rank 1's part of a window, started at {get}");
    expect(
        "aMatchedMessageIsNeverReceived",
        "a message from rank 0 (tag 4), matched at {matched} and never received");
    programs.add(
        2,
        "whatIsLeftOverLosesNothing",
        List.of(STRICT),
        outcome -> assertThat(outcome.assertSuccess().output()).doesNotContain("came to the end"));
    return programs.tests();
  }
}
