package dev.mpirecords.cli;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.LauncherChoice;
import dev.mpirecords.internal.launch.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Runs a Java program on several ranks, and exits with the job's exit code.",
    footer =
        "%nExamples: mpi-records run -n 4 Sum.java%n          mpi-records run -n 4 -cp app.jar Main")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RunCommand implements Callable<Integer> {
  private static final int STOP_SECONDS = 10;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-n", "-np", "--ranks"},
      required = true,
      description = "The number of ranks.")
  private int ranks;

  @Option(
      names = "--launcher",
      paramLabel = "<mpiexec>",
      description =
          "The launcher. By default, that of mpirecords.library or the first on the PATH.")
  private @Nullable String launcher;

  @Option(
      names = "--launcher-option",
      paramLabel = "<word>",
      description = "One word for the launcher. Repeat it for more.")
  private List<String> launcherOptions = new ArrayList<>();

  @Option(
      names = "--aot-cache",
      paramLabel = "<file>",
      description =
          "The JDK's AOT cache, for a faster start. A run makes it if it is missing or out of date.")
  private @Nullable Path aotCache;

  @Option(names = "--dry-run", description = "Prints the command instead of running it.")
  private boolean dryRun;

  @Parameters(
      arity = "1..*",
      paramLabel = "<java argument>",
      description =
          "What you would give to java: options, the main class or a source file, and its arguments.")
  private List<String> javaArguments;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (ranks < 1) {
      throw new ParameterException(spec.commandLine(), "-n is " + ranks + ". Give 1 or more.");
    }
    if (javaArguments.contains(":")) {
      throw new ParameterException(
          spec.commandLine(),
          "The launcher would take the argument \":\" as the start of another program. To mix programs, call mpiexec yourself.");
    }
    if (SourceProgram.isNamedIn(javaArguments)) {
      SourceProgram source = new SourceProgram(javaArguments, spec.commandLine().getErr());
      javaArguments =
          aotCache == null
              ? source.inTemporaryJar(dryRun)
              : source.inLastingJar(AotCache.jarBeside(aotCache));
    }
    List<String> arguments = rankArguments();
    return aotCache == null
        ? run(job(List.of(Jobs.java()), arguments))
        : run(new AotCache(aotCache, arguments, spec.commandLine().getErr()), arguments);
  }

  private int run(AotCache cache, List<String> arguments) throws IOException, InterruptedException {
    if (cache.isCurrent()) {
      return run(job(cache.usingJava(), arguments));
    }
    ProcessBuilder plain = job(List.of(Jobs.java()), arguments);
    if (dryRun) {
      cache.note("is missing or out of date, and only a real run makes it.");
      return run(plain);
    }
    Optional<AotCache.Recording> recording = cache.prepareRecording();
    if (recording.isEmpty()) {
      return run(plain);
    }
    int exitCode = run(job(recording.get().java(), arguments));
    if (exitCode == 0) {
      recording.get().makeCache();
    }
    return exitCode;
  }

  private int run(ProcessBuilder job) throws IOException, InterruptedException {
    if (dryRun) {
      spec.commandLine().getOut().println(asShellCommand(job));
      return 0;
    }
    Process process = job.inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
    return process.waitFor();
  }

  /** Only the launcher can reach ranks on other machines, so it gets the first try. */
  private static void stop(Process launcher) {
    List<ProcessHandle> below = launcher.descendants().toList();
    launcher.destroy();
    launcher.onExit().completeOnTimeout(launcher, STOP_SECONDS, TimeUnit.SECONDS).join();
    below.forEach(ProcessHandle::destroyForcibly);
    Jobs.kill(launcher);
  }

  private ProcessBuilder job(List<String> java, List<String> arguments) {
    ProcessBuilder job =
        LauncherChoice.of(
                launcher == null ? setting("launcher") : launcher,
                setting("library"),
                setting("abi"))
            .launcher()
            .job(launcherOptions);
    List<String> command = job.command();
    command.addAll(List.of("-n", String.valueOf(ranks)));
    command.addAll(signalGuards(job.environment()));
    command.addAll(java);
    command.addAll(arguments);
    return job;
  }

  /** All that a rank's java is given. */
  private List<String> rankArguments() {
    List<String> command =
        new ArrayList<>(
            JvmFlags.forJob(ranks, Runtime.getRuntime().availableProcessors(), javaArguments));
    // Open MPI does not carry the environment to other machines.
    new TreeMap<>(System.getenv())
        .forEach(
            (name, value) -> {
              if (name.startsWith("MPIRECORDS_")) {
                command.add("-D" + name.toLowerCase(Locale.ROOT).replace('_', '.') + "=" + value);
              }
            });
    command.addAll(Jobs.forwardedSettings());
    command.addAll(javaArguments);
    return command;
  }

  /**
   * The runtime sets these too, but too late if the program's own native code loads MPI first. With
   * env they reach every machine under every launcher, whereas -x is Open MPI's alone, and is
   * refused where a site has set mca_base_env_list.
   */
  private List<String> signalGuards(Map<String, String> ofLauncher) {
    List<String> words = new ArrayList<>(List.of("/usr/bin/env"));
    new TreeMap<>(Jobs.SIGNAL_GUARDS)
        .forEach(
            (name, value) -> {
              if (launcherOptions.stream().noneMatch(option -> option.contains(name))) {
                words.add(name + "=" + System.getenv().getOrDefault(name, value));
              } else {
                // The option may only forward it, as -x NAME does.
                ofLauncher.putIfAbsent(name, value);
              }
            });
    return words;
  }

  /** The setting as the ranks will see it. */
  private @Nullable String setting(String name) {
    String prefix = "-Dmpirecords." + name + "=";
    for (String argument : JvmFlags.optionsIn(javaArguments).reversed()) {
      if (argument.startsWith(prefix) && !argument.substring(prefix.length()).isBlank()) {
        return argument.substring(prefix.length()).strip();
      }
    }
    return Setting.text(name);
  }

  private static String asShellCommand(ProcessBuilder job) {
    StringBuilder line = new StringBuilder();
    new TreeMap<>(job.environment())
        .forEach(
            (name, value) -> {
              if (!value.equals(System.getenv(name))) {
                line.append(name).append('=').append(quoted(value)).append(' ');
              }
            });
    return line + job.command().stream().map(RunCommand::quoted).collect(Collectors.joining(" "));
  }

  static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
