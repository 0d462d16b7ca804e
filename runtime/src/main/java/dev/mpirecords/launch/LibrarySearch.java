package dev.mpirecords.launch;

import java.nio.file.Path;
import java.util.List;

/** Finds the MPI library to load. */
public final class LibrarySearch {
  private LibrarySearch() {}

  /** The names to try, best first: those of the launcher's family. */
  public static List<String> candidates() {
    Path own =
        Setting.text("launcher") == null
            ? null
            : LauncherChoice.fromSettings().launcher().library();
    if (own != null) {
      boolean standard = "standard".equalsIgnoreCase(Setting.text("abi"));
      return List.of((standard ? own.resolveSibling("libmpi_abi.so.1") : own).toString());
    }
    return (System.getenv("PMI_SIZE") != null ? Family.MPICH : Family.ANY).libraryNames();
  }
}
