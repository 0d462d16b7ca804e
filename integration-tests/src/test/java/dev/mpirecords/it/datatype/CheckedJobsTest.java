package dev.mpirecords.it.datatype;

import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checked mode among ranks that differ in their settings, and at the end of a job. */
@Tag("per-library")
class CheckedJobsTest {
  private static final String CHECKED = "-Dmpirecords.checked=true";
  private static final String UNCHECKED = "-Dmpirecords.checked=false";

  /** It has a gap within a header's first eight bytes, and a header is a whole number of it. */
  @MpiSerializable
  record Gapped(int id, double x) {}

  static final class Receives {
    public static void main(String[] arguments) {
      Mpi.run(Receives::run);
    }

    private static void run(Communicator world) throws InterruptedException {
      MpiType<Gapped> gapped = MpiType.of(Gapped.class);
      try (MpiBuffer<Integer> ints = INT.allocate(1000);
          MpiBuffer<Gapped> records = gapped.allocate(100);
          Datatype alternate = Datatype.of(INT).vector(3, 1, 2)) {
        List<ThrowingCallable> receives =
            List.of(
                () -> world.receive(INT, 0, 0),
                () -> world.receive(INT.list(), 0, 0),
                () -> world.receive(MpiType.STRING, 0, 0),
                () -> world.receiveAsync(gapped.list(), 0, 0).await(),
                () -> world.receive(MpiBuffer.of(new int[200]), 0, 0),
                () -> world.receive(ints.slice(0, 3), 0, 0),
                () -> world.receiveAsync(ints, 0, 0).await(),
                () -> world.receive(records, 0, 0),
                () -> world.receive(alternate.over(ints, 7, 100), 0, 0));
        for (ThrowingCallable receive : receives) {
          if (world.rank() == 0) {
            world.send(INT.list(), List.of(1, 2, 3), 1, 0);
          } else {
            assertThatThrownBy(receive)
                .isInstanceOf(MpiMismatchException.class)
                .hasMessageContaining("the sender has mpirecords.checked=true and the receiver");
          }
        }
      }
      if (world.rank() == 1) {
        byte[] lookalike = Arrays.copyOf("mpirchk1".getBytes(StandardCharsets.US_ASCII), 800);
        MpiType<byte[]> bytes = MpiType.of(byte[].class);
        assertThat(world.sendReceive(bytes, lookalike, 1, 0, bytes, 1, 0)).isEqualTo(lookalike);
        System.out.println("all refused");
        System.out.println("the sum is " + world.allReduce(INT, 1, Op.sum()));
      } else {
        Thread.startVirtualThread(
                () -> System.out.println("the sum is " + world.allReduce(INT, 1, Op.sum())))
            .join(Duration.ofSeconds(3));
        world.abort(42);
      }
    }
  }

  static final class Wires {
    public static void main(String[] arguments) {
      Mpi.run(
          world -> {
            MpiType<Gapped> type = MpiType.of(Gapped.class);
            List<Gapped> three = List.of(new Gapped(1, 1), new Gapped(2, 2), new Gapped(3, 3));
            int peer = 1 - world.rank();
            assertThatThrownBy(
                    () -> world.sendReceive(type.list(), three, peer, 0, type.list(), peer, 0))
                .hasMessageContaining("mpirecords.wire=bytes");
            assertThatThrownBy(() -> world.broadcast(type, three.getFirst(), 1))
                .hasMessageContaining(
                    "rank 0 has mpirecords.wire=bytes, and rank 1 has mpirecords.wire=datatype");
          });
    }
  }

  @Test
  void anUncheckedReceiverThrowsAndACheckedCollectiveSaysWhyItWaits() {
    List<String> impatient = List.of(CHECKED, "-Dmpirecords.internal.patienceSeconds=1");
    Outcome outcome =
        Job.of(1, Program.java(impatient, Receives.class))
            .and(1, Program.java(List.of(UNCHECKED), Receives.class))
            .run();
    assertThat(outcome.output())
        .contains("all refused")
        .containsOnlyOnce("they may lack checked mode")
        .contains("to check allReduce at CheckedJobsTest.java:")
        .doesNotContain("the sum is");
  }

  @Tag("once")
  @Test
  void checkedRanksThatDifferInWireModeThrow() {
    Job.of(1, Program.java(List.of(CHECKED, "-Dmpirecords.wire=bytes"), Wires.class))
        .and(1, Program.java(List.of(CHECKED, "-Dmpirecords.wire=datatype"), Wires.class))
        .run()
        .assertSuccess();
  }

  static final class Ending {
    public static void main(String[] arguments) {
      Mpi.run(
          world -> {
            ThrowingCallable call = world.rank() == 0 ? () -> world.verify(INT) : world::barrier;
            assertThatThrownBy(call)
                .hasMessageContaining("rank 0 has verify, and rank 1 has barrier.");
            Window<Integer> window = Window.allocate(world, INT, 1);
            if (world.rank() == 0) {
              window.free();
            }
          });
    }
  }

  @Tag("once")
  @Test
  void inStrictModeVerifyIsComparedTooAndFreeStillMatchesTheEnd() {
    Job.of(2, Program.java(List.of("-Dmpirecords.checked=strict"), Ending.class))
        .run()
        .assertSuccess();
  }
}
