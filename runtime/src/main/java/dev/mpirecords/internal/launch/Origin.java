package dev.mpirecords.internal.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What started this process.
 *
 * @param launcher the nearest ancestor that is a launcher or its daemon, if one can be seen
 * @param sizeVariable where the launcher says how many ranks it started; null with no launcher
 */
public record Origin(Family family, @Nullable Launcher launcher, @Nullable String sizeVariable) {
  private static final String OPEN_MPI_SIZE = "OMPI_COMM_WORLD_SIZE";
  private static final String PMI_SIZE = "PMI_SIZE";
  private static final String SLURM_SIZE = "SLURM_STEP_NUM_TASKS";

  public static Origin ofThisProcess() {
    boolean openMpi = System.getenv(OPEN_MPI_SIZE) != null;
    boolean pmi = System.getenv(PMI_SIZE) != null;
    // A job within a job has both kinds of variable, so the nearest ancestor decides.
    Launcher launcher = openMpi || pmi ? nearestLauncher() : null;
    if (launcher != null) {
      Family family = launcher.family();
      return new Origin(family, launcher, family == Family.OPEN_MPI ? OPEN_MPI_SIZE : PMI_SIZE);
    }
    // A container hides the ancestors, and leaves the variables.
    if (openMpi) {
      return new Origin(Family.OPEN_MPI, null, OPEN_MPI_SIZE);
    }
    if (pmi) {
      // Slurm sets PMI_SIZE as well, for either family. Only Hydra adds this one.
      boolean hydra = System.getenv("MPI_LOCALNRANKS") != null;
      return new Origin(hydra ? Family.MPICH : Family.ANY, null, PMI_SIZE);
    }
    return new Origin(Family.ANY, null, System.getenv(SLURM_SIZE) == null ? null : SLURM_SIZE);
  }

  private static @Nullable Launcher nearestLauncher() {
    for (Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
        ancestor.isPresent();
        ancestor = ancestor.get().parent()) {
      File program = new File(ancestor.get().info().command().orElse(""));
      if (Family.ofProgramName(program.getName()) != Family.ANY && program.exists()) {
        return Launcher.at(program.toPath());
      }
    }
    return null;
  }

  /** The library of the launcher, or null if it cannot be told. */
  @Nullable Path library() {
    // Open MPI 5's mpirun turns into prterun, which may be installed apart, and leaves this behind.
    String folder = System.getenv("OMPI_LIBDIR_LOC");
    // Open MPI 4 sets none, so under its launcher the variable is that of an outer job.
    boolean isOwn =
        family == Family.OPEN_MPI
            && (launcher == null
                || !String.valueOf(launcher.realFile().getFileName()).startsWith("orte"));
    if (folder != null && isOwn) {
      for (String name : family.libraryNames()) {
        File library = new File(folder, name);
        if (library.isFile()) {
          return library.toPath();
        }
      }
    }
    return launcher == null ? null : launcher.library();
  }

  /** Whether the launcher says that this process is not alone. */
  public boolean hasPeers() {
    String size = sizeVariable == null ? null : System.getenv(sizeVariable);
    return size != null && !size.equals("1");
  }

  /** What to tell a process that runs alone, with no launcher, in a Slurm job of several tasks. */
  public @Nullable String forgottenLauncher() {
    if (sizeVariable != null || System.getenv("SLURM_JOB_ID") == null) {
      return null;
    }
    for (String name : List.of("SLURM_NTASKS", "SLURM_NTASKS_PER_NODE", "SLURM_JOB_NUM_NODES")) {
      String count = System.getenv(name);
      if (count != null && !count.equals("1")) {
        return "This Slurm job has %s=%s, but the program runs as one rank, since no launcher started it. Start it with mpi-records run, or with srun. If one rank is what you want, use srun -n 1."
            .formatted(name, count);
      }
    }
    return null;
  }

  /** The launcher, in words. */
  public String describe() {
    if (launcher != null) {
      return "the launcher of " + family + " (" + launcher.realFile() + ")";
    }
    String evidence = sizeVariable == null ? "" : sizeVariable + "=" + System.getenv(sizeVariable);
    return (family == Family.ANY ? "a launcher (" : "the launcher of " + family + " (")
        + evidence
        + ")";
  }
}
