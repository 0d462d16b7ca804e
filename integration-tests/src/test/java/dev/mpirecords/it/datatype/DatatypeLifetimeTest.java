package dev.mpirecords.it.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("per-library")
@Tag("slow")
@Tag("c")
class DatatypeLifetimeTest {
  /** MPICH reports leaked handles as it finalizes; in Open MPI each is some 500 bytes of heap. */
  @Test
  void decodingLeaksNothingAndUseAfterTheEndIsAnException() {
    // The optimizing compiler's own allocations would blur the count of native bytes.
    List<String> options = List.of("-XX:TieredStopAtLevel=1");
    Outcome outcome =
        Job.of(1, Program.java(options, Rank.class, ForeignTypes.compile().toString())).run();
    assertThat(outcome.assertSuccess().lines()).containsExactly("done");
  }

  static final class Rank {
    private static final int ROUNDS = 100_000;

    private Rank() {}

    public static void main(String[] arguments) {
      assertRefused(() -> Datatype.of(MpiType.INT), "before MPI started");
      Communicator world = Mpi.init();
      ForeignTypes c = new ForeignTypes(Path.of(arguments[0]));
      Datatype weight = Datatype.of(Bodies.WEIGHT);
      Datatype column = weight.vector(2, 1, 2);
      Datatype leftOpen = column.dup();
      column.close();

      churn(world, leftOpen, ROUNDS / 20);
      int handles = OwnedHandle.liveCount();
      long bytes = c.call("allocated_bytes");
      churn(world, leftOpen, ROUNDS);
      assertThat(OwnedHandle.liveCount()).isEqualTo(handles);
      assertThat(c.call("allocated_bytes") - bytes).isLessThan(20L * ROUNDS);

      Mpi.finish();
      for (ThrowingCallable call :
          List.<ThrowingCallable>of(
              leftOpen::close, leftOpen::decode, leftOpen::dup, leftOpen::unwrap, weight::handle)) {
        assertRefused(call, "after MPI finished");
      }
      weight.close();
      column.close();
      System.out.println("done");
    }

    private static void churn(Communicator world, Datatype type, int rounds) {
      DatatypeTree first = type.decode();
      for (int i = 0; i < rounds; i++) {
        try (Datatype core = type.unwrap()) {
          if (!type.decode().equals(first)
              || !core.sameStructure(type)
              || !core.sameSignature(type)) {
            throw new AssertionError("round " + i);
          }
        }
        if (i % 10 == 0) {
          try (Datatype wrapped = Datatype.wrap(type.handle())) {
            MpiBuffer<Integer> staged = MpiBuffer.of(new int[8]);
            world.sendReceive(wrapped.over(staged), 0, 0, wrapped.over(staged, 2, 1), 0, 0);
          }
        }
      }
    }

    private static void assertRefused(ThrowingCallable call, String text) {
      assertThatThrownBy(call).isInstanceOf(MpiUsageException.class).hasMessageContaining(text);
    }
  }
}
