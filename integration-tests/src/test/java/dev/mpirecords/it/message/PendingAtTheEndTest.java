package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("per-library")
class PendingAtTheEndTest {
  static final class ForgetsReceives {
    static void main() {
      Mpi.run(
          world -> {
            if (world.rank() == 0) {
              world.receiveAsync(Ring.nativeInt(), 1, 41);
              world.receiveAsync(MpiType.STRING, 1, 42);
            }
          });
    }
  }

  static final class ForgetsASend {
    static void main() {
      Mpi.run(
          world -> {
            if (world.rank() == 0) {
              world.sendAsync(MpiBuffer.of(new int[1 << 20]), 1, 43);
            } else {
              world.receive(MpiType.INT, 0, 44);
            }
          });
    }
  }

  static final class LeavesMessages {
    static void main() {
      Mpi.run(
          world -> {
            Communicator open = world.duplicate();
            try (Communicator closed = world.duplicate()) {
              for (Communicator peers : List.of(open, closed)) {
                peers.send(MpiType.INT, 1, 1 - world.rank(), 45);
                peers.probe(1 - world.rank(), 45);
              }
            }
            world.send(MpiType.INT, 1, 1 - world.rank(), 45);
            if (world.rank() == 0) {
              world.probe(1, 45);
            } else {
              // MPI then learns of the message only at the end.
              Thread.sleep(300);
            }
          });
    }
  }

  @Test
  void aMessageThatNobodyReceivesIsDropped() {
    // At this level, MPICH 5 also looks for them when a communicator is freed.
    Job.of(2, Program.java(LeavesMessages.class))
        .environment("MPIRECORDS_THREADS", "funneled")
        .timeoutSeconds(25)
        .run()
        .assertSuccess();
  }

  @Test
  void forgottenReceivesAreReportedWithPeerAndTag() {
    Outcome outcome = Job.of(2, Program.java(ForgetsReceives.class)).run();
    assertThat(outcome.output())
        .contains("receive from rank 1 (tag 41)", "receive from rank 1 (tag 42)");
    assertThat(outcome.exitCode()).isNotZero();
  }

  @Test
  void aSendThatNobodyReceivesEndsTheJobInsteadOfHangingIt() {
    assumeFalse(
        "intel".equals(System.getProperty("mpirecords.test.mpi")),
        "Intel MPI buffers a send of any size, so none stays pending");
    Outcome outcome = Job.of(2, Program.java(ForgetsASend.class)).run();
    assertThat(outcome.output()).contains("send to rank 1 (tag 43)");
    assertThat(outcome.exitCode()).isNotZero();
  }
}
