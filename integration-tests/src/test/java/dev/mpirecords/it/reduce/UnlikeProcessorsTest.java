package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Mpi;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.quirk.NativeOps;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One rank has Open MPI's vector code and one has not. Under UCC, unlike ops would hang. */
@Tag("per-library")
@Tag("transport")
class UnlikeProcessorsTest {
  @Test
  void allRanksGiveMpiTheSameOp() {
    Program java = Program.java(Rank.class);
    Program plain =
        new Program(
            Stream.concat(Stream.of("env", "OMPI_MCA_op=^avx"), java.command().stream()).toList());

    assertThat(Job.of(1, java).and(1, plain).timeoutSeconds(60).run().assertSuccess().lines())
        .contains("rank 0 agrees", "rank 1 agrees");
  }

  static final class Rank {
    private Rank() {}

    static void main() {
      Mpi.run(
          world -> {
            short[] values = new short[100];
            Arrays.fill(values, (short) 30_000);
            world.allReduceInPlace(MpiBuffer.of(values), Op.sum());
            assertThat(values).containsOnly((short) 60_000);
            // Most transports hide a difference.
            for (Predefined type : List.of(Predefined.INT8_T, Predefined.INT16_T)) {
              boolean own = NativeOps.isRight(Predefined.SUM, type);
              assertThat(world.allGather(MpiType.BOOLEAN, own)).containsExactly(own, own);
            }
            IO.println("rank " + world.rank() + " agrees");
          });
    }
  }
}
