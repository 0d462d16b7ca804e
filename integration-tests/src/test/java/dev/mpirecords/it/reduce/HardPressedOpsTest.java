package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.spi.CombineCode;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ops that MPI calls when the JVM is at its limits. */
@Tag("once")
class HardPressedOpsTest {
  @Test
  void aCallbackNeedsNoHeap() {
    // In this wire mode, the maximum of doubles runs in Java on every library.
    List<String> tight = List.of("-Xmx24m", "-XX:+UseSerialGC", "-Dmpirecords.wire=bytes");
    assertThat(Job.of(2, Program.java(tight, FullHeap.class)).run().assertSuccess().lines())
        .containsExactly("the maximum is 4.0", "the maximum is 4.0");
  }

  static final class FullHeap {
    private static Object[] ballast;

    private FullHeap() {}

    static void main() {
      Mpi.run(
          world -> {
            double[] values = new double[1];
            MpiBuffer<Double> buffer = MpiBuffer.of(values);
            Op<Double> max = Op.max();
            // Method handles make classes once they have run 127 times.
            for (int i = 0; i < 300; i++) {
              world.allReduceInPlace(buffer, max);
            }
            values[0] = 3 + world.rank();
            fillHeap();
            world.allReduceInPlace(buffer, max);
            ballast = null;
            IO.println("the maximum is " + values[0]);
          });
    }

    private static void fillHeap() {
      for (int length = 1 << 16; length > 0; length /= 16) {
        try {
          while (true) {
            Object[] more = new Object[length];
            more[0] = ballast;
            ballast = more;
          }
        } catch (OutOfMemoryError _) {
          // Smaller arrays may still fit.
        }
      }
    }
  }

  @Test
  void anErrorInGeneratedCodeEndsTheJobSinceOtherRanksWouldGetAPartialResult() {
    Outcome outcome = Job.of(2, Program.java(Unmarked.class)).run();
    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output()).contains("in the middle of allReduce", "no room in the op");
  }

  static final class Unmarked {
    private Unmarked() {}

    static void main() {
      Mpi.run(Unmarked::reduce);
    }

    private static void reduce(Communicator world) {
      CombineCode failing =
          (_, _, _, _) -> {
            throw new OutOfMemoryError("no room in the op");
          };
      try {
        world.allReduce(MpiType.LONG, 1L, CombineCode.op(MpiType.LONG, failing));
      } catch (OutOfMemoryError _) {
        IO.println("caught");
      }
    }
  }
}
