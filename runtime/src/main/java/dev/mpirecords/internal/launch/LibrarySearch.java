package dev.mpirecords.internal.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the MPI library to load when no setting names one. */
public final class LibrarySearch {
  static final List<String> STANDARD_NAMES = List.of("libmpi_abi.so.1", "libmpi_abi.1.dylib");

  /** What to do when there is no MPI at all. */
  public static final String INSTALL =
      WindowsHost.IS_THIS
          ? "Install MS-MPI (Microsoft's msmpisetup.exe, or conda-forge's msmpi)"
          : "Install an MPI (on Debian: apt install openmpi-bin)";

  private LibrarySearch() {}

  /** The names under which native code may have loaded an MPI already. */
  public static List<String> knownNames() {
    // These come first, since such a library may be a wrapper that loads another.
    List<String> names = new ArrayList<>(STANDARD_NAMES);
    names.addAll(Family.ANY.libraryNames());
    return names;
  }

  /**
   * The library of the launcher that started us, else of the launcher that a job would be started
   * with, else names for the system's loader. If a launcher's library does not load, no other is
   * tried: the job would run on an MPI that nobody chose.
   */
  public static List<String> candidates(Origin origin, @Nullable String abi) {
    Path own = origin.library();
    if (own == null) {
      own = libraryOfLikelyLauncher(origin.family(), abi);
    }
    if (WindowsHost.IS_THIS) {
      return own == null ? WindowsHost.libraries() : List.of(own.toString());
    }
    boolean standard = "standard".equals(abi);
    if (own == null) {
      Family family = origin.family() == Family.ANY ? Family.ofAbi(abi) : origin.family();
      return standard ? STANDARD_NAMES : family.libraryNames();
    }
    return List.of((standard ? standardBeside(own) : own).toString());
  }

  static Path standardBeside(Path library) {
    return library.resolveSibling(
        STANDARD_NAMES.get(library.toString().endsWith(".dylib") ? 1 : 0));
  }

  private static @Nullable Path libraryOfLikelyLauncher(Family family, @Nullable String abi) {
    String named = Setting.text("launcher");
    if (named != null && Launcher.named(named).isSrun()) {
      named = null;
    }
    for (Launcher launcher : named == null ? Launcher.onPath() : List.of(Launcher.named(named))) {
      if (launcher.family() == family
          || (family == Family.ANY && (abi == null || named != null || launcher.offers(abi)))) {
        return launcher.library();
      }
    }
    return null;
  }
}
