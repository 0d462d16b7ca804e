package dev.mpirecords.it.support;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs whole programs under the launcher under test, with a time limit:
 *
 * <pre>{@code
 * Job.of(1, Program.java(Sender.class)).and(1, Program.executable(receiver)).run().assertSuccess()
 * }</pre>
 */
public final class Job {
  private final ProcessBuilder process;
  private Duration limit = Outcome.DEFAULT_LIMIT;

  private Job(ProcessBuilder process) {
    this.process = process;
  }

  public static Job of(int ranks, Program program) {
    return new Job(MpiUnderTest.launcher().job()).add(ranks, program);
  }

  /** One process with no launcher, which finds the MPI under test through its setting. */
  public static Job withoutLauncher(Program program) {
    return new Job(new ProcessBuilder(new ArrayList<>(program.command())))
        .environment("MPIRECORDS_LIBRARY", MpiUnderTest.library().toString());
  }

  /** Adds ranks that run another program, numbered after those so far. */
  public Job and(int ranks, Program program) {
    process.command().add(":");
    return add(ranks, program);
  }

  private Job add(int ranks, Program program) {
    process.command().addAll(List.of("-n", String.valueOf(ranks)));
    process.command().addAll(program.command());
    return this;
  }

  public Job environment(String name, String value) {
    process.environment().put(name, value);
    return this;
  }

  public Job timeoutSeconds(int seconds) {
    limit = Duration.ofSeconds(seconds);
    return this;
  }

  public Outcome run() {
    return Outcome.of(process, limit);
  }
}
