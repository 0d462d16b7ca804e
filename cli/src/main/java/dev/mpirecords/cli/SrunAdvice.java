package dev.mpirecords.cli;

import dev.mpirecords.internal.launch.Family;
import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the --mpi with which srun starts a library's ranks as one world, by trying them. */
final class SrunAdvice {
  private final Launcher srun;
  private final Allocation job;
  private final PrintWriter out;

  private SrunAdvice(Launcher srun, Allocation job, PrintWriter out) {
    this.srun = srun;
    this.job = job;
    this.out = out;
  }

  /** Prints what it finds for this launcher's library, and returns the option that works. */
  static Optional<String> report(Launcher launcher, PrintWriter out)
      throws IOException, InterruptedException {
    Launcher srun = launcher.isSrun() ? launcher : Launcher.find("srun");
    if (srun == null) {
      return Optional.empty();
    }
    Allocation job = Allocation.current();
    if (job == null) {
      out.printf("%nSlurm is here. To find the srun line, run: salloc -n 2 mpi-records doctor%n");
      return Optional.empty();
    }
    RankSettings settings = new RankSettings(List.of());
    settings.put("launcher", launcher.path().toString());
    return new SrunAdvice(srun, job, out).tryEach(launcher.family(), settings);
  }

  private Optional<String> tryEach(Family family, RankSettings settings)
      throws IOException, InterruptedException {
    Share share = Share.of(job, job.tasks());
    out.printf(
        "%nSlurm job %s has %d task(s) on %d node(s). A rank gets %d core(s) and %s.%n",
        job.id(),
        job.tasks(),
        job.nodes().size(),
        share.cores(),
        share.mebibytes() == 0 ? "its share of the node's memory" : share.mebibytes() + " MiB");
    for (String type : offeredTypes(family)) {
      String option = "--mpi=" + type;
      SelfTest.Result result = SelfTest.run(srun, List.of(option), settings);
      String library = result.facts().get("library");
      if (library != null) {
        out.printf("  %s works. In a batch script, write:%n", option);
        out.printf("    %s%n", line(option, share, library));
        return Optional.of(option);
      }
      out.printf("  %s does not work.%n", option);
    }
    out.println(
        "  srun cannot start this MPI, so use mpi-records run, which calls mpiexec. To see why, add --launcher srun --launcher-option=--mpi=pmix");
    return Optional.empty();
  }

  /** The likeliest comes first, since a wrong one may hang until the self-test's limit. */
  private List<String> offeredTypes(Family family) throws IOException {
    Process list =
        new ProcessBuilder(srun.path().toString(), "--mpi=list").redirectErrorStream(true).start();
    String offered = new String(list.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    List<String> types =
        new ArrayList<>(family == Family.MPICH ? List.of("pmi2", "pmix") : List.of("pmix", "pmi2"));
    Pattern.compile("pmix_v\\d+")
        .matcher(offered)
        .results()
        .forEach(version -> types.add(version.group()));
    types.addAll(List.of("cray_shasta", "none"));
    return types.stream().filter(offered::contains).distinct().toList();
  }

  private String line(String option, Share share, String library) throws IOException {
    List<String> words = new ArrayList<>(List.of("srun", "-K", option));
    words.addAll(job.srunOptions(job.tasks()));
    words.add(Jobs.java());
    words.addAll(new RankFlags(share, List.of()).options());
    words.addAll(List.of("-Dmpirecords.library=" + library, "-cp", "app.jar", "Main"));
    return String.join(" ", words.stream().map(RunCommand::quoted).toList());
  }
}
