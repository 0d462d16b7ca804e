package dev.mpirecords.benchmarks;

import dev.mpirecords.internal.launch.Launcher;
import java.nio.file.Path;
import java.util.List;

/** The MPIs that are measured, where {@code ./dev} installs them. */
public enum Library {
  OPENMPI4("Open MPI 4", "mpiexec.openmpi", "mpicc.openmpi", "/usr/bin/python3"),
  OPENMPI5("Open MPI 5", "openmpi5"),
  MPICH5("MPICH 5", "mpich5"),
  /** Only for its Java binding. */
  INTEL("Intel MPI", "intel");

  public static final List<Library> USUAL = List.of(OPENMPI4, OPENMPI5, MPICH5);

  private final String label;
  private final String launcher;
  private final String compiler;
  private final String python;

  Library(String label, String folder) {
    this(
        label,
        ".tools/" + folder + "/bin/mpiexec",
        ".tools/" + folder + "/bin/mpicc",
        ".tools/mpi4py-" + folder + "/bin/python");
  }

  Library(String label, String launcher, String compiler, String python) {
    this.label = label;
    this.launcher = launcher;
    this.compiler = compiler;
    this.python = python;
  }

  /** A launch of this many ranks that talk through shared memory. The caller adds the program. */
  public ProcessBuilder launch(int ranks) {
    return launch(ranks, List.of());
  }

  /** Two ranks on a core each. Unbound, they may start on one and spin away each other's turn. */
  ProcessBuilder launchPair() {
    // Intel MPI binds by default.
    return launch(2, this == INTEL ? List.of() : List.of("--bind-to", "core"));
  }

  private ProcessBuilder launch(int ranks, List<String> options) {
    ProcessBuilder job = Launcher.named(launcher).job(options);
    job.command().addAll(List.of("-n", String.valueOf(ranks)));
    return onSharedMemory(job);
  }

  /** {@code mpi-records run} for two ranks, with these further arguments. */
  public ProcessBuilder runCommand(String... arguments) {
    ProcessBuilder job =
        new ProcessBuilder("cli/mpi-records", "run", "-n", "2", "--launcher", launcher);
    job.command().addAll(List.of(arguments));
    return onSharedMemory(job);
  }

  private ProcessBuilder onSharedMemory(ProcessBuilder job) {
    job.environment().put("OMPI_MCA_btl", this == OPENMPI4 ? "self,vader" : "self,sm");
    job.environment().put("UCX_TLS", "sm,self");
    job.environment().put("I_MPI_FABRICS", "shm");
    return job;
  }

  ProcessBuilder compiler() {
    ProcessBuilder command = new ProcessBuilder(compiler);
    // conda-forge's wrappers would call conda-forge's compiler.
    command.environment().put("OMPI_CC", "gcc");
    command.environment().put("MPICH_CC", "gcc");
    return command;
  }

  public Path python() {
    return Path.of(python).toAbsolutePath();
  }

  public Path prefix() {
    return Launcher.named(launcher).prefix();
  }

  @Override
  public String toString() {
    return label;
  }
}
