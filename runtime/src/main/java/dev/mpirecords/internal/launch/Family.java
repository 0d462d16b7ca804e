package dev.mpirecords.internal.launch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Launchers and libraries that understand each other when a job starts. */
public enum Family {
  OPEN_MPI("Open MPI"),
  MPICH("the MPICH family"),
  MS_MPI("MS-MPI"),
  /** A launcher that serves either family, such as Slurm's, or one that we do not know. */
  ANY("any MPI");

  private final String label;

  Family(String label) {
    this.label = label;
  }

  /** The file names of the family's libraries, best first. */
  List<String> libraryNames() {
    if (WindowsHost.IS_THIS) {
      return List.of(WindowsHost.LIBRARY);
    }
    // Versioned names come first: Debian's libmpi.so belongs to whichever MPI is the default.
    if (this == OPEN_MPI) {
      return List.of("libmpi.so.40", "libmpi.40.dylib");
    }
    if (this == MPICH) {
      return List.of(
          "libmpich.so.12", "libmpi.so.12", "libmpi.so.0", "libmpi_cray.so.12", "libmpi.12.dylib");
    }
    return List.of(
        "libmpi.so.40",
        "libmpich.so.12",
        "libmpi.so.12",
        "libmpi.so.0",
        "libmpi_cray.so.12",
        "libmpi.so",
        "libmpi.dylib");
  }

  /** The family that a value of {@code mpirecords.abi} stands for. */
  static Family ofAbi(@Nullable String abi) {
    if ("openmpi".equalsIgnoreCase(abi)) {
      return OPEN_MPI;
    }
    if ("msmpi".equalsIgnoreCase(abi)) {
      return MS_MPI;
    }
    return "mpich".equalsIgnoreCase(abi) ? MPICH : ANY;
  }

  /** The family of a launcher or launch daemon, by the name of its real file. */
  static Family ofProgramName(String name) {
    if (List.of("orterun", "orted", "prte", "prterun", "prted").contains(name)) {
      return OPEN_MPI;
    }
    if (name.equalsIgnoreCase(WindowsHost.DAEMON)) {
      return MS_MPI;
    }
    return name.startsWith("hydra_")
            || name.equals("mpiexec.hydra")
            || name.equals("mpiexec.gforker")
            || name.equals("mpispawn")
        ? MPICH
        : ANY;
  }

  /** Looks beside a launcher whose own name, such as {@code mpirun}, says nothing. */
  static Family ofLauncher(Path realFile) {
    String name = String.valueOf(realFile.getFileName());
    Family family = ofProgramName(name);
    if (family != ANY || !(name.startsWith("mpirun") || name.startsWith("mpiexec"))) {
      return family;
    }
    if (Files.exists(realFile.resolveSibling("ompi_info"))) {
      return OPEN_MPI;
    }
    if (Files.exists(realFile.resolveSibling(WindowsHost.DAEMON))) {
      return MS_MPI;
    }
    return Files.exists(realFile.resolveSibling("mpiexec.hydra")) ? MPICH : ANY;
  }

  @Override
  public String toString() {
    return label;
  }
}
