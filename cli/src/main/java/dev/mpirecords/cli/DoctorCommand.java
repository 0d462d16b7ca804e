package dev.mpirecords.cli;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.LauncherChoice;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "doctor",
    description =
        "Lists the MPIs here and their hazards, and tests one on two ranks. In a Slurm job, also finds the srun line.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DoctorCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private LauncherOptions launcherOptions;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    out.printf("Java %s (%s)%n%nMPIs found:%n", Runtime.version(), Jobs.java());
    List<Launcher> found = installations();
    for (Launcher each : found) {
      out.printf(
          "  %s%n      %s, %s%s%n",
          each.path(),
          each.family(),
          Objects.toString(each.library(), "no library beside it"),
          each.offers("standard") ? ", and a libmpi_abi" : "");
    }
    if (found.isEmpty()) {
      out.println("  none");
    }
    RankSettings settings = new RankSettings(List.of());
    LauncherChoice choice = launcherOptions.choose(settings);
    out.printf("%nUsing %s, because %s.%n", choice.launcher().path(), choice.reason());

    Launcher launcher = choice.launcher();
    List<String> options = new ArrayList<>(launcherOptions.words());
    if (!(launcher.isSrun() && launcherOptions.mention("--mpi"))) {
      Optional<String> working = SrunAdvice.report(launcher, out);
      if (launcher.isSrun()) {
        working.ifPresent(options::add);
      }
    }
    SelfTest.Result result = SelfTest.run(launcher, options, settings);
    Map<String, String> facts = result.facts();
    if (facts.isEmpty()) {
      out.printf("%nSelf-test on 2 ranks: FAILED%n%s", result.output().indent(2));
      if (result.ucxLacksThreads()) {
        out.println(Hazards.UCX_WITHOUT_THREADS);
      }
      return 1;
    }
    out.printf("%n  Library:      %s (%s)%n", facts.get("library"), facts.get("version"));
    out.printf("  ABI:          %s%n  Thread level: %s%n", facts.get("abi"), facts.get("threads"));
    out.printf("%nHazards with plain mpiexec and java:%n");
    List<String> hazards =
        Hazards.of(result, Runtime.getRuntime().availableProcessors(), found.size());
    (hazards.isEmpty() ? List.of("None known.") : hazards)
        .forEach(hazard -> out.println("  - " + hazard));
    out.printf("%nSelf-test on 2 ranks: passed%n");
    return 0;
  }

  /** Those on the PATH, and those that a module or an activation script would put there. */
  private static List<Launcher> installations() {
    List<Launcher> found = new ArrayList<>(Launcher.onPath());
    Stream.concat(
            Stream.of("CONDA_PREFIX", "I_MPI_ROOT", "MPI_HOME")
                .map(System::getenv)
                .filter(Objects::nonNull),
            Stream.of("/usr/lib64/openmpi", "/usr/lib64/mpich", "/opt/intel/oneapi/mpi/latest"))
        .map(prefix -> Launcher.at(Path.of(prefix, "bin", "mpiexec")))
        .forEach(
            other -> {
              if (other != null && !other.sharesInstallationWithAny(found)) {
                found.add(other);
              }
            });
    return found;
  }
}
