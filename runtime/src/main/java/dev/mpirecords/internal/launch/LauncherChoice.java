package dev.mpirecords.internal.launch;

import dev.mpirecords.error.MpiSetupException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The launcher to start a job with, and why. */
public record LauncherChoice(Launcher launcher, String reason) {
  /** Chooses by {@code mpirecords.launcher}, {@code .library} and {@code .abi}. */
  public static LauncherChoice fromSettings() {
    return of(Setting.text("launcher"), Setting.text("library"), Setting.text("abi"));
  }

  /** The named launcher, else the library's own, else the first on the PATH that has the ABI. */
  public static LauncherChoice of(
      @Nullable String name, @Nullable String library, @Nullable String abi) {
    if (name != null) {
      return new LauncherChoice(Launcher.named(name), "it was asked for");
    }
    List<Launcher> onPath = Launcher.onPath();
    Launcher owner = library == null ? null : ownerOf(new File(library), onPath);
    if (owner != null) {
      return new LauncherChoice(owner, "it belongs to " + library);
    }
    if (onPath.isEmpty()) {
      throw new MpiSetupException(
          "There is no mpiexec on the PATH. "
              + LibrarySearch.INSTALL
              + ", load its module, or set mpirecords.launcher (or MPIRECORDS_LAUNCHER).");
    }
    for (Launcher launcher : onPath) {
      if (abi != null && launcher.offers(abi)) {
        return new LauncherChoice(launcher, "it is the first on the PATH with the ABI " + abi);
      }
    }
    return new LauncherChoice(onPath.getFirst(), "it is the first on the PATH");
  }

  private static @Nullable Launcher ownerOf(File library, List<Launcher> onPath) {
    try {
      if (!library.isFile()) {
        return null;
      }
      Path realFile = library.toPath().toRealPath();
      List<Launcher> candidates = new ArrayList<>(onPath);
      for (String relative : List.of("../bin/mpiexec", "../../bin/mpiexec")) {
        Launcher beside = Launcher.at(realFile.resolveSibling(relative).normalize());
        if (beside != null) {
          candidates.add(beside);
        }
      }
      boolean standard = String.valueOf(realFile.getFileName()).startsWith("libmpi_abi");
      for (Launcher launcher : candidates) {
        Path own = launcher.library();
        if (own != null
            && (standard
                ? Files.isSameFile(own.resolveSibling(""), realFile.resolveSibling(""))
                : Files.isSameFile(own, realFile))) {
          return launcher;
        }
      }
      return null;
    } catch (IOException unreadable) {
      // The ranks will say what is wrong with it.
      return null;
    }
  }
}
