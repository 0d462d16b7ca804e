package dev.mpirecords.it.support;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a rank of a {@link Job} runs. */
public record Program(List<String> command) {
  /** A main class on the tests' class path. It gets this run's {@code mpirecords.*} settings. */
  public static Program java(Class<?> main, String... arguments) {
    return java(List.of(), main.getName(), arguments);
  }

  public static Program java(String main, String... arguments) {
    return java(List.of(), main, arguments);
  }

  public static Program java(List<String> jvmArgs, Class<?> main, String... arguments) {
    return java(jvmArgs, main.getName(), arguments);
  }

  /** The JVM's options come last, so they can override a setting or the class path. */
  public static Program java(List<String> jvmArgs, String main, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Jobs.java(),
                "-ea",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                // Open MPI 4 rewrites whatever follows the first argument that contains "cp".
                "-cp",
                "unused",
                "--class-path",
                System.getProperty("java.class.path")));
    command.addAll(Jobs.forwardedSettings());
    String forAllRanks = Setting.text("jvmargs");
    if (forAllRanks != null) {
      command.addAll(List.of(forAllRanks.split("\\s+")));
    }
    command.addAll(jvmArgs);
    command.add(main);
    return new Program(command).with(arguments);
  }

  /** A program from {@link NativeCompiler}, or any other. */
  public static Program executable(Path file, String... arguments) {
    return new Program(List.of(file.toString())).with(arguments);
  }

  /** A script for the system's Python, whose mpi4py is built for the system's Open MPI. */
  public static Program python(Path script, String... arguments) {
    return new Program(List.of("/usr/bin/python3", script.toString())).with(arguments);
  }

  private Program with(String... arguments) {
    List<String> longer = new ArrayList<>(command);
    longer.addAll(List.of(arguments));
    return new Program(List.copyOf(longer));
  }
}
