package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rank 1 has no room to stage what it is sent. It catches the error, and goes on. */
@Tag("once")
class NoRoomTest {
  @ParameterizedTest
  @ValueSource(strings = {"value", "tree", "buffer"})
  void theJobEndsWithTheReason(String form) {
    List<String> tight =
        List.of(
            "-XX:NativeMemoryTracking=summary",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:MallocLimit=other:8m:oom",
            "-Dmpirecords.internal.patienceSeconds=1");
    Outcome outcome =
        Job.of(1, Program.java(Rank.class, form))
            .and(1, Program.java(tight, Rank.class, form))
            .timeoutSeconds(40)
            .run();

    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output()).contains("rank 1", "the job ends", "OutOfMemoryError");
  }

  static final class Rank {
    private static final int BYTES = 200_000;
    private static final List<Staging> BALLAST = new ArrayList<>();

    private Rank() {}

    public static void main(String[] args) {
      Mpi.run(
          world -> {
            move(world, args[0], 1);
            if (world.rank() == 1) {
              takeAllRoom();
            }
            try {
              move(world, args[0], BYTES);
            } catch (OutOfMemoryError _) {
              IO.println("caught");
            }
            world.barrier();
          });
    }

    private static void takeAllRoom() {
      assertThatThrownBy(
              () -> {
                while (BALLAST.size() < 100) {
                  BALLAST.add(Staging.acquire(BYTES));
                }
              })
          .isInstanceOf(OutOfMemoryError.class);
    }

    private static void move(Communicator world, String form, int bytes) {
      byte[] large = new byte[bytes];
      MpiType<byte[]> type = MpiType.of(byte[].class);
      switch (form) {
        case "value" -> world.broadcast(type, large, 0);
        case "tree" ->
            world.scan(type, world.rank() == 0 ? large : new byte[0], Op.of((a, _) -> a));
        default -> world.broadcast(MpiBuffer.of(large), 0);
      }
    }
  }
}
