package dev.mpirecords.cli;

import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.LauncherChoice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which run and doctor choose a launcher and speak to it. */
final class LauncherOptions {
  /** Batch systems and launchers name machines in these. */
  private static final List<String> HOST_VARIABLES =
      List.of(
          "PBS_NODEFILE",
          "PE_HOSTFILE",
          "LSB_MCPU_HOSTS",
          "COBALT_NODEFILE",
          "LOADL_HOSTFILE",
          "HYDRA_HOST_FILE",
          "I_MPI_HYDRA_HOST_FILE",
          "OMPI_MCA_orte_default_hostfile",
          "PRTE_MCA_prte_default_hostfile");

  @Option(
      names = "--launcher",
      paramLabel = "<mpiexec>",
      description =
          "The launcher, which may be srun. By default, that of mpirecords.library or the first mpiexec on the PATH.")
  private @Nullable String name;

  @Option(
      names = "--launcher-option",
      paramLabel = "<word>",
      description = "One word for the launcher. Repeat it for more.")
  private List<String> words = new ArrayList<>();

  List<String> words() {
    return words;
  }

  LauncherChoice choose(RankSettings settings) {
    return LauncherChoice.of(
        name == null ? settings.get("launcher") : name,
        settings.get("library"),
        settings.get("abi"));
  }

  /** Launchers have many ways to name a machine, so any option may be one. */
  boolean mayNameOtherMachines(Launcher launcher) {
    return !words.isEmpty()
        || launcher.isSrun()
        || HOST_VARIABLES.stream().anyMatch(System.getenv()::containsKey);
  }

  boolean mention(String text) {
    return words.stream().anyMatch(word -> word.contains(text));
  }
}
