package dev.mpirecords.it.support;

import dev.mpirecords.internal.launch.Jobs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** How a process ended, and what it wrote to standard output and standard error together. */
public record Outcome(int exitCode, String output) {
  static final Duration DEFAULT_LIMIT = Duration.ofSeconds(90);

  /** Runs any command. */
  public static Outcome of(String... command) {
    return of(new ProcessBuilder(command));
  }

  public static Outcome of(ProcessBuilder command) {
    return of(command, DEFAULT_LIMIT);
  }

  /** Runs a command. At the limit, ends it and all its children, and fails the test. */
  public static Outcome of(ProcessBuilder command, Duration limit) {
    try {
      Path log = Files.createTempFile("output", ".log");
      Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      try {
        boolean ended = process.waitFor(limit);
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        if (!ended) {
          throw new AssertionError(
              command.command() + " did not end within " + limit + ". It printed:\n" + output);
        }
        return new Outcome(process.exitValue(), output);
      } finally {
        Jobs.kill(process);
        Files.delete(log);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new AssertionError(interrupted);
    }
  }

  /** Fails the test, showing the output, unless the exit code is 0. */
  public Outcome assertSuccess() {
    if (exitCode != 0) {
      throw new AssertionError("Exit code " + exitCode + ". The output was:\n" + output);
    }
    return this;
  }

  public List<String> lines() {
    return output.lines().toList();
  }
}
