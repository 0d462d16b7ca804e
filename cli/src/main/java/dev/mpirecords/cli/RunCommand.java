package dev.mpirecords.cli;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.WindowsHost;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
  private static final int OWN_STOP_SECONDS = 3;
  private static final int STOP_SECONDS = 10;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-n", "-np", "--ranks"},
      paramLabel = "<ranks>",
      description = "The number of ranks. In a Slurm job, one for each of its tasks by default.")
  private @Nullable Integer givenRanks;

  @Mixin private LauncherOptions launcherOptions;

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
    PrintWriter errors = spec.commandLine().getErr();
    Allocation allocation = Allocation.current();
    int ranks = ranks(allocation);
    if (javaArguments.contains(":")) {
      throw usageError(
          "The launcher would take the argument \":\" as the start of another program. To mix programs, call mpiexec yourself.");
    }
    if (SourceProgram.isNamedIn(javaArguments)) {
      SourceProgram source = new SourceProgram(javaArguments, errors);
      javaArguments =
          aotCache == null
              ? source.inTemporaryJar(dryRun)
              : source.inLastingJar(AotCache.jarBeside(aotCache));
    }
    JobPlan plan = new JobPlan(ranks, allocation, launcherOptions, javaArguments);
    plan.warnings().forEach(warning -> errors.println("mpi-records: " + warning));
    return aotCache == null
        ? run(plan.job("", List.of()))
        : run(new AotCache(aotCache, plan.rankArguments(), errors), plan);
  }

  private int ranks(@Nullable Allocation allocation) {
    if (givenRanks != null) {
      if (givenRanks < 1) {
        throw usageError("-n is " + givenRanks + ". Give 1 or more.");
      }
      return givenRanks;
    }
    if (allocation == null) {
      throw usageError("Give the number of ranks, as in -n 4. Only a Slurm job can do without.");
    }
    // Of the tasks of srun --pty, only the first has the shell.
    String copies = System.getenv().getOrDefault("SLURM_STEP_NUM_TASKS", "1");
    if (!copies.equals("1") && System.getenv("SLURM_PTY_PORT") == null) {
      throw new MpiUsageException(
          "srun has started this command %s times, and each would start all the ranks. Call mpi-records run without srun."
              .formatted(copies));
    }
    return allocation.tasks();
  }

  private ParameterException usageError(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private int run(AotCache cache, JobPlan plan) throws IOException, InterruptedException {
    if (cache.isCurrent()) {
      return run(plan.job("", cache.optionsToUse()));
    }
    ProcessBuilder plain = plan.job("", List.of());
    if (dryRun) {
      cache.note("is missing or out of date, and only a real run makes it.");
      return run(plain);
    }
    Optional<AotCache.Recording> recording = cache.prepareRecording();
    if (recording.isEmpty()) {
      return run(plain);
    }
    int exitCode = run(plan.job(recording.get().script(), List.of(AotCache.NO_LOG)));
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
    // This process counts towards the job's memory, and the compiler may have taken much.
    System.gc();
    Process process = job.inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
    return process.waitFor();
  }

  /** Only the launcher can reach ranks on other machines, so it gets the first try. */
  private static void stop(Process launcher) {
    List<ProcessHandle> below = launcher.descendants().toList();
    // Ctrl-C reaches the launcher too. At a second signal, Open MPI's lets no rank report its wait.
    awaitEnd(launcher, OWN_STOP_SECONDS);
    launcher.destroy();
    awaitEnd(launcher, STOP_SECONDS);
    below.forEach(ProcessHandle::destroyForcibly);
    Jobs.kill(launcher);
  }

  private static void awaitEnd(Process launcher, int seconds) {
    launcher.onExit().completeOnTimeout(launcher, seconds, TimeUnit.SECONDS).join();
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
    if (WindowsHost.IS_THIS) {
      // A backslash is special only before a quote, such as the closing one.
      String escaped = word.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceFirst("\\\\+$", "$0$0");
      return word.matches("[\\w@+=:,./\\\\-]+") ? word : '"' + escaped + '"';
    }
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
