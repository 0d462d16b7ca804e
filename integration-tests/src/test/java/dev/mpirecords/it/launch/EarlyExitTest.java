package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EarlyExitTest {
  private static Outcome onTwoRanks(Class<?> main, String... arguments) {
    return Job.of(2, Program.java(main, arguments)).timeoutSeconds(25).run();
  }

  /** Leaves rank 0 waiting for rank 1. */
  private static void strand(Communicator world) {
    assertThat(world.size()).isEqualTo(2);
    if (world.rank() == 0) {
      world.barrier();
    }
  }

  private static void keepAPoolAlive() {
    Executors.newSingleThreadExecutor().execute(() -> {});
  }

  static final class Exits {
    static void main(String[] args) {
      Mpi.run(
          world -> {
            keepAPoolAlive();
            strand(world);
            System.exit(Integer.parseInt(args[0]));
          });
    }
  }

  @Test
  @Tag("per-library")
  void exitingWithZeroBeforeTheEndFailsTheJobAndNamesTheRankAndTheCall() {
    Outcome outcome = onTwoRanks(Exits.class, "0");

    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output())
        .contains("rank 1 of 2 called System.exit before MPI finished", "Exits.lambda$main")
        .doesNotContain("rank 0 of 2");
  }

  @Test
  @Tag("per-library")
  void anyOtherExitCodeBecomesTheJobs() {
    assertThat(onTwoRanks(Exits.class, "7").exitCode()).isEqualTo(7);
  }

  static final class Throws {
    static void main() {
      Thread.setDefaultUncaughtExceptionHandler((_, failure) -> IO.println("handled " + failure));
      strand(Mpi.init());
      keepAPoolAlive();
      throw new IllegalStateException("the mesh is empty");
    }
  }

  @Test
  @Tag("per-library")
  void anExceptionAfterInitEndsTheJobThoughAPoolLivesAndTheProgramsHandlerSeesItFirst() {
    Outcome outcome = onTwoRanks(Throws.class);

    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output())
        .contains("handled java.lang.IllegalStateException")
        .containsPattern("rank 1 of 2 failed in thread \"main\" .*: the mesh is empty");
  }

  static final class Returns {
    static void main() {
      strand(Mpi.init());
    }
  }

  @Test
  @Tag("once")
  void returningFromMainWithoutFinishingFailsTheJob() {
    Outcome outcome = onTwoRanks(Returns.class);

    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output()).contains("rank 1 of 2 ended before MPI finished");
  }

  private static Communicator initAndFinishInAHook() {
    Communicator world = Mpi.init();
    Runnable finish =
        () -> {
          // The verdict does not depend on this. It gives a guard that does not wait its chance.
          LockSupport.parkNanos(300_000_000);
          world.barrier();
          Mpi.finish();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(finish));
    return world;
  }

  static final class FinishesInAHook {
    static void main() {
      if (initAndFinishInAHook().rank() == 0) {
        System.exit(0);
      }
    }
  }

  @Test
  @Tag("once")
  void aProgramMayFinishInItsOwnShutdownHook() {
    assertThat(onTwoRanks(FinishesInAHook.class)).isEqualTo(new Outcome(0, ""));
  }

  static final class WaitsInAHook {
    static void main() throws InterruptedException {
      if (initAndFinishInAHook().rank() == 0) {
        // Longer than the 30 seconds that hooks get for anything else.
        Thread.sleep(33_000);
      }
    }
  }

  @Test
  @Tag("once")
  @Tag("all")
  void aShutdownHookMayWaitForASlowRankAsLongAsItTakes() {
    assertThat(Job.of(2, Program.java(WaitsInAHook.class)).run()).isEqualTo(new Outcome(0, ""));
  }

  static final class OutlivesItsStarter {
    static void main() throws InterruptedException {
      Thread.ofPlatform()
          .uncaughtExceptionHandler((_, _) -> {})
          .start(
              () -> {
                Mpi.init();
                throw new IllegalStateException("this is handled");
              })
          .join();
      Mpi.world().barrier();
      Mpi.finish();
    }
  }

  @Test
  @Tag("once")
  void aProgramMayHandleTheFailureOfTheThreadThatStartedMpiAndGoOn() {
    assertThat(onTwoRanks(OutlivesItsStarter.class)).isEqualTo(new Outcome(0, ""));
  }

  static final class ExitsAlone {
    static void main() {
      Mpi.run(_ -> System.exit(0));
    }
  }

  @Test
  @Tag("once")
  void aRankThatIsAloneMayExit() {
    assertThat(Job.withoutLauncher(Program.java(ExitsAlone.class)).run().assertSuccess().output())
        .doesNotContain("before MPI finished");
  }
}
