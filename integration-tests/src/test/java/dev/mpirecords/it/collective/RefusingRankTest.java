package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiType;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A rank refuses its input, and then waits. The job must end if it is stuck, and only then. */
@Tag("once")
class RefusingRankTest {
  private static final String REASON = "on rank 1: there are 1 values for 2 ranks";

  private static Outcome run(Class<?> main, String... arguments) {
    List<String> impatient = List.of("-Dmpirecords.internal.patienceSeconds=1");
    return Job.of(2, Program.java(impatient, main, arguments)).timeoutSeconds(60).run();
  }

  private static String outputOfStuckJob(String sequel) {
    Outcome outcome = run(Stuck.class, sequel);
    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output()).contains(REASON);
    return outcome.output();
  }

  @Test
  void anUncaughtRefusalEndsTheJobWithItsMessage() {
    assertThat(outputOfStuckJob("throw")).contains("rank 1 of 2 failed");
  }

  @Test
  void aRankThatCatchesItsRefusalAndFinishesEndsTheJobThoughAnEarlierRequestHasCompleted() {
    assertThat(outputOfStuckJob("finish"))
        .contains("rank 1 refused its input to allToAll", "in Mpi.finish", "the job ends");
  }

  @Test
  void aRankThatCatchesItsRefusalAndJoinsAnotherCollectiveEndsTheJob() {
    assertThat(outputOfStuckJob("barrier"))
        .contains("rank 1 refused its input to allToAll", "in barrier", "the job ends");
  }

  static final class Stuck {
    private Stuck() {}

    public static void main(String[] args) {
      Mpi.run(
          world -> {
            Request<?> earlier = world.barrierAsync();
            try {
              world.allToAll(MpiType.INT, world.rank() == 1 ? List.of(1) : List.of(1, 2));
            } catch (MpiUsageException refusal) {
              if (args[0].equals("throw")) {
                throw refusal;
              }
            }
            earlier.await();
            if (args[0].equals("barrier")) {
              world.barrier();
            }
          });
    }
  }

  @Test
  void otherLongWaitsPrintTheRefusalAndTheJobGoesOn() {
    assertThat(run(Slow.class).assertSuccess().lines())
        .containsExactly(
            "printed in allGather",
            "printed in allGather",
            "printed in receive",
            "printed in a request");
  }

  /** In each episode rank 0 holds back until rank 1, which waits for it, has printed a refusal. */
  static final class Slow {
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();

    private Slow() {}

    static void main() {
      Mpi.run(
          world -> {
            Communicator signals = world.duplicate();
            Runnable gather = () -> world.allGather(MpiType.INT, 1);
            // A collective has completed since, perhaps one step out.
            episode(signals, world, _ -> gather.run(), gather, gather);
            // The communicator is gone.
            episode(signals, world.duplicate(), Communicator::close, gather, gather);
            Runnable send = () -> world.send(MpiType.INT, 1, 1, 0);
            episode(signals, world, _ -> {}, send, () -> world.receive(MpiType.INT, 0, 0));
            episode(
                signals, world, _ -> {}, send, () -> world.receiveAsync(MpiType.INT, 0, 0).await());
          });
    }

    private static void episode(
        Communicator signals,
        Communicator refusing,
        Consumer<Communicator> sequel,
        Runnable late,
        Runnable waiting)
        throws InterruptedException {
      signals.barrier();
      if (signals.rank() == 0) {
        sequel.accept(refusing);
        signals.receive(MpiType.INT, 1, 0);
        late.run();
        return;
      }
      PrintStream original = System.err;
      PRINTED.reset();
      System.setErr(new PrintStream(PRINTED, true, StandardCharsets.UTF_8));
      try {
        Checks.assertRefused(() -> refusing.allToAll(MpiType.INT, List.of(1)), REASON);
        sequel.accept(refusing);
        Thread waiter = Thread.ofPlatform().daemon().start(waiting);
        while (PRINTED.size() == 0) {
          Thread.sleep(Duration.ofMillis(10));
        }
        signals.send(MpiType.INT, 0, 0, 0);
        waiter.join();
      } finally {
        System.setErr(original);
      }
      String text = PRINTED.toString(StandardCharsets.UTF_8);
      assertThat(text).contains(REASON).doesNotContain("the job ends");
      IO.println("printed " + text.replaceAll("(?s).* waited 1 s ([^.]*).*", "$1"));
    }
  }
}
