package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A Java rank between two C ranks, which use MPI's own ops or their own ops and datatypes. */
@Tag("per-library")
@Tag("transport")
@Tag("c")
class ReductionWithCTest {
  @Test
  void cRanksTakePartInEveryBufferFormSmallAndLarge() {
    Program c =
        Program.executable(NativeCompiler.c(NativeCompiler.resource(getClass(), "reductions.c")));
    Program java = Program.java(List.of("-Dmpirecords.wire=datatype"), JavaRank.class);
    Outcome outcome = Job.of(1, c).and(1, java).and(1, c).run().assertSuccess();
    assertThat(outcome.lines())
        .contains("C rank 0 agrees", "Java rank 1 agrees", "C rank 2 agrees");
  }

  static final class JavaRank {
    private static final Workload<Double> MAXIMA =
        new Workload<>(MpiType.DOUBLE, Op.max(), Math::max, (rank, i) -> (rank + i) % 3 - 1.5);

    private JavaRank() {}

    static void main() {
      Mpi.run(
          world -> {
            assertThat(world.size()).isEqualTo(3);
            int root = 0;
            for (Workload<?> work :
                List.of(Workload.SUMS, MAXIMA, Workload.FORCES, Workload.STATS, Workload.MAPS)) {
              for (int count : new int[] {3, 10_000}) {
                for (BufferVerb verb : BufferVerb.values()) {
                  verb.checkEveryForm(world, work, count, root % 3);
                }
                root++;
              }
              checkOneValue(world, work);
            }
            IO.println("Java rank " + world.rank() + " agrees");
          });
    }

    private static <T> void checkOneValue(Communicator world, Workload<T> work) {
      if (work.equals(MAXIMA) && "ucc".equals(System.getProperty("mpirecords.test.transport"))) {
        // There the value form's op, which keeps NaN, cannot meet MPI_MAX. This is the remedy.
        double[] one = {MAXIMA.of(world.rank(), 0)};
        world.allReduceInPlace(MpiBuffer.of(one), Op.max());
        assertThat(one).containsExactly(MAXIMA.expected(3, 0));
        return;
      }
      assertThat(world.allReduce(work.type(), work.of(world.rank(), 0), work.op()))
          .isEqualTo(work.expected(3, 0));
    }
  }
}
