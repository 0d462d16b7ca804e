package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.it.support.Vec3;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("per-library")
class LifetimeTest {
  /** These runs must find the library from the launcher alone. */
  private static final List<String> NO_HINT = List.of("-Dmpirecords.launcher=");

  private static void exchange(Communicator world) {
    assertThat(world.size()).isEqualTo(2);
    if (world.rank() == 0) {
      world.send(new Vec3(1, 2, 3), 1, 0);
    } else {
      assertThat(world.receive(Vec3.class, 0, 0)).isEqualTo(new Vec3(1, 2, 3));
    }
  }

  private static void assertRefused(String cause, ThrowingCallable call) {
    assertThatExceptionOfType(MpiUsageException.class)
        .isThrownBy(call)
        .withMessageContaining(cause);
  }

  static final class OutOfOrder {
    static void main() {
      assertRefused("before MPI started", Mpi::world);
      assertRefused("before MPI started", Mpi::finish);
      Communicator world = Mpi.init();
      assertRefused("running already", Mpi::init);
      exchange(world);
      assertThat(OwnedHandle.liveCount()).isPositive();
      Mpi.finish();
      assertThat(OwnedHandle.liveCount()).isZero();
      assertRefused("after MPI finished", world::barrier);
      assertRefused("after MPI finished", () -> exchange(world));
      assertRefused("after MPI finished", Mpi::finish);
      assertRefused("cannot start again", Mpi::init);
    }
  }

  @Test
  void callsOutsideTheLifetimeThrowAndTheRunPrintsNothing() {
    assertThat(Job.of(2, Program.java(NO_HINT, OutOfOrder.class)).run())
        .isEqualTo(new Outcome(0, ""));
  }

  static final class OneThrows {
    static void main() {
      Mpi.run(
          world -> {
            if (world.rank() == 1) {
              throw new IllegalStateException("the mesh is empty");
            }
            world.barrier();
          });
    }
  }

  @Test
  void aRankThatThrowsEndsTheJobWithItsStackTrace() {
    Outcome outcome = Job.of(2, Program.java(OneThrows.class)).run();

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output())
        .contains("rank 1 of 2 failed: java.lang.IllegalStateException: the mesh is empty")
        .contains("OneThrows.lambda$main");
  }

  static final class Guest {
    @SuppressWarnings("restricted")
    private static int call(SymbolLookup host, String function) throws Throwable {
      return (int)
          Linker.nativeLinker()
              .downcallHandle(
                  host.findOrThrow(function), FunctionDescriptor.of(ValueLayout.JAVA_INT))
              .invokeExact();
    }

    @SuppressWarnings("restricted")
    static void main(String[] args) throws Throwable {
      SymbolLookup host = SymbolLookup.libraryLookup(Path.of(args[0]), Arena.global());
      assertThat(call(host, "host_start")).isZero();
      CompletableFuture.runAsync(() -> assertRefused("on another thread", Mpi::init)).join();
      Mpi.run(LifetimeTest::exchange);
      IO.println("the host handled " + call(host, "host_finish"));
    }
  }

  private static Program guest(List<String> jvmArgs) {
    Path host = NativeCompiler.sharedLibrary(NativeCompiler.resource(Guest.class, "host.c"));
    return Program.java(jvmArgs, Guest.class, host.toString());
  }

  @Test
  @Tag("c")
  void attachingTakesTheHostsLibraryAndLeavesItRunningWithItsErrorHandlers() {
    // With no setting, only the loaded library tells the standard ABI from MPICH's own.
    Outcome outcome =
        Job.of(2, guest(List.of("-Dmpirecords.abi=")))
            .environment("MPIRECORDS_ABI", "")
            .environment("UCX_ERROR_SIGNALS", "")
            .run();

    assertThat(outcome.assertSuccess().lines())
        .containsExactly("the host handled 2", "the host handled 2");
  }
}
