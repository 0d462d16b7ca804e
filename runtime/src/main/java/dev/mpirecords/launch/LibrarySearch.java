package dev.mpirecords.launch;

import java.util.List;

/** Finds the MPI library to load. */
public final class LibrarySearch {
  private LibrarySearch() {}

  /** The names to try, best first: those of the launcher's family. */
  public static List<String> candidates() {
    return System.getenv("PMI_SIZE") != null
        ? List.of("libmpich.so.12", "libmpi.so.12", "libmpi.so.0")
        : List.of("libmpi.so.40", "libmpich.so.12", "libmpi.so.12");
  }
}
