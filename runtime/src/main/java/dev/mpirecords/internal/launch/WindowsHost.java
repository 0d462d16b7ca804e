package dev.mpirecords.internal.launch;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Whether this is Microsoft Windows, and where MS-MPI lies there. */
public final class WindowsHost {
  public static final boolean IS_THIS = System.getProperty("os.name").startsWith("Windows");

  static final String LIBRARY = "msmpi.dll";

  /** MS-MPI's daemon, which lies beside its mpiexec and is the parent of every rank. */
  static final String DAEMON = "smpd.exe";

  private WindowsHost() {}

  /** The file that a shell would run for this path. */
  static Path program(Path path) {
    Path withExtension = Path.of(path + ".exe");
    return Files.exists(withExtension) ? withExtension : path;
  }

  /** The PATH, then where an installation is if the PATH has not heard of it. */
  static List<String> folders() {
    // An entry may stand in quotes.
    String path = System.getenv("PATH");
    List<String> folders =
        new ArrayList<>(path == null ? List.of() : List.of(path.replace("\"", "").split(";")));
    addBelow("MSMPI_BIN", "", folders);
    addBelow("CONDA_PREFIX", "\\Library\\bin", folders);
    addBelow("ProgramFiles", "\\Microsoft MPI\\Bin", folders);
    return folders;
  }

  private static void addBelow(String variable, String rest, List<String> folders) {
    String folder = System.getenv(variable);
    if (folder != null) {
      folders.add(folder.replace("\"", "") + rest);
    }
  }

  /** conda keeps the library beside the launcher, and Microsoft's installer in System32. */
  static Path libraryOf(Path launcher) {
    Path beside = launcher.resolveSibling(LIBRARY);
    return Files.exists(beside) ? beside : systemLibrary();
  }

  private static Path systemLibrary() {
    return Path.of(System.getenv("SystemRoot"), "System32", LIBRARY);
  }

  /** Whole paths, since for a bare name the system would look in the working folder too. */
  static List<String> libraries() {
    List<String> found = new ArrayList<>();
    for (String folder : folders()) {
      File library = new File(folder, LIBRARY);
      if (library.isFile()) {
        found.add(library.getAbsolutePath());
      }
    }
    found.add(systemLibrary().toString());
    return found;
  }
}
