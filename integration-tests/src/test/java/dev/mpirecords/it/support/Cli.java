package dev.mpirecords.it.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code mpi-records} in a process of its own. It finds the tests' classes with no -cp. */
public final class Cli {
  private Cli() {}

  public static Outcome run(String... arguments) {
    return Outcome.of(command(arguments));
  }

  public static ProcessBuilder command(String... arguments) {
    List<String> quickStart = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    return new ProcessBuilder(
        Program.java(quickStart, "dev.mpirecords.cli.Main", arguments).command());
  }

  public static Outcome export(String language, Path file, Class<?>... types) {
    List<String> arguments =
        new ArrayList<>(List.of("export", "--language", language, "-o", file.toString()));
    for (Class<?> type : types) {
      arguments.add(type.getName());
    }
    return run(arguments.toArray(String[]::new));
  }
}
