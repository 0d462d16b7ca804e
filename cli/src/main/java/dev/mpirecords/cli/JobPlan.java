package dev.mpirecords.cli;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.WindowsHost;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The launcher's command for one job. */
final class JobPlan {
  private static final String SHELL = "/bin/sh";

  private final int ranks;
  private final @Nullable Allocation allocation;
  private final LauncherOptions launcherOptions;
  private final Launcher launcher;
  private final Share share;
  private final RankFlags flags;
  private final List<String> rankArguments = new ArrayList<>();

  JobPlan(
      int ranks,
      @Nullable Allocation allocation,
      LauncherOptions launcherOptions,
      List<String> javaArguments)
      throws IOException {
    this.ranks = ranks;
    this.allocation = allocation;
    this.launcherOptions = launcherOptions;
    RankSettings settings =
        new RankSettings(JvmFlags.optionsIn(JvmFlags.inEffect(JvmFlags.optionsIn(javaArguments))));
    launcher = launcherOptions.choose(settings).launcher();
    boolean mayBeElsewhere = launcherOptions.mayNameOtherMachines(launcher);
    if (mayBeElsewhere) {
      settings.ignoreOtherVariables(launcherOptions.words());
    }
    int cores = Runtime.getRuntime().availableProcessors();
    if (allocation != null) {
      // A step of fewer tasks gets only their memory, whereas mpiexec has all of the job's.
      share = Share.of(allocation, launcher.isSrun() ? Math.max(ranks, allocation.tasks()) : ranks);
    } else if (mayBeElsewhere && Files.isExecutable(Path.of(SHELL))) {
      share = Share.ofOtherMachines(ranks, cores);
    } else {
      share = Share.ofThisMachine(ranks, cores, Share.mebibytesHere());
    }
    flags = new RankFlags(share, javaArguments);
    rankArguments.addAll(flags.options());
    rankArguments.addAll(settings.addedTo(javaArguments));
  }

  /** All that a rank's java is given. */
  List<String> rankArguments() {
    return rankArguments;
  }

  List<String> warnings() {
    // Only a job's memory is a limit for certain. A machine may swap.
    long heap = allocation == null ? 0 : flags.givenHeapMebibytes();
    long needed = share.shortfallWith(heap);
    return needed == 0
        ? List.of()
        : List.of(
            "Each rank may need %d MiB, but there are only %d MiB for each, so the job may be killed. %s"
                .formatted(
                    needed,
                    share.mebibytes(),
                    heap > 0
                        ? "Leave out -Xmx and -Xms, or ask for more memory."
                        : "Start fewer ranks, or ask for more memory."));
  }

  /**
   * A process that starts the job.
   *
   * @param script lines of sh that may add options for java on some ranks, with {@code set --}
   * @param javaOptions go before the others
   */
  ProcessBuilder job(String script, List<String> javaOptions) {
    List<String> options = new ArrayList<>();
    if (launcher.isSrun() && allocation != null) {
      options.addAll(allocation.srunOptions(ranks));
    }
    options.addAll(launcherOptions.words());
    ProcessBuilder job = launcher.job(options);
    List<String> command = job.command();
    command.addAll(List.of("-n", String.valueOf(ranks)));
    if (!WindowsHost.IS_THIS) {
      command.addAll(environment(job.environment()));
    }
    String lines = script + flags.script();
    if (!lines.isEmpty()) {
      command.addAll(List.of(SHELL, "-c", lines + "exec \"$0\" \"$@\""));
    }
    command.add(Jobs.java());
    command.addAll(javaOptions);
    command.addAll(rankArguments);
    return job;
  }

  /**
   * The runtime sets the signal guards too, but too late if the program's own native code loads MPI
   * first. With env they reach every machine under every launcher, whereas -x is Open MPI's alone,
   * and is refused where a site has set mca_base_env_list.
   */
  private List<String> environment(Map<String, String> ofLauncher) {
    List<String> words = new ArrayList<>(List.of("/usr/bin/env"));
    new TreeMap<>(Jobs.SIGNAL_GUARDS)
        .forEach(
            (name, value) -> {
              if (!launcherOptions.mention(name)) {
                words.add(name + "=" + System.getenv().getOrDefault(name, value));
              } else {
                // The option may only forward it, as -x NAME does.
                ofLauncher.putIfAbsent(name, value);
              }
            });
    words.addAll(locale());
    return words;
  }

  /** Java reads its arguments in the locale's encoding, and another machine may have none set. */
  private List<String> locale() {
    if (rankArguments.stream().allMatch(StandardCharsets.US_ASCII.newEncoder()::canEncode)) {
      return List.of();
    }
    return Stream.of("LANG", "LC_CTYPE", "LC_ALL")
        .filter(System.getenv()::containsKey)
        .map(name -> name + "=" + System.getenv(name))
        .toList();
  }
}
