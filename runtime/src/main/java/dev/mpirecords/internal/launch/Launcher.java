package dev.mpirecords.internal.launch;

import dev.mpirecords.error.MpiSetupException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program that starts ranks, and the installation around it.
 *
 * @param path how to call it; some launchers act on the name that they are called by
 * @param realFile the file behind all symbolic links, Debian's alternatives included
 */
public record Launcher(Path path, Path realFile, Family family) {
  private static final List<String> NAMES =
      List.of("mpiexec", "mpirun", "mpiexec.openmpi", "mpiexec.mpich", "mpiexec.hydra");

  /** The launcher in this file, or null if it is not a program. */
  public static @Nullable Launcher at(Path given) {
    Path path = WindowsHost.IS_THIS ? WindowsHost.program(given) : given;
    if (!Files.isRegularFile(path) || !Files.isExecutable(path)) {
      return null;
    }
    try {
      Path realFile = path.toRealPath();
      return new Launcher(path.toAbsolutePath(), realFile, Family.ofLauncher(realFile));
    } catch (IOException removedMeanwhile) {
      return null;
    }
  }

  /** The launcher at a path, or with a name on the {@code PATH}. */
  public static Launcher named(String name) {
    boolean isPath = name.contains("/") || name.contains(File.separator);
    Launcher launcher = isPath ? at(Path.of(name)) : find(name);
    if (launcher != null) {
      return launcher;
    }
    throw new MpiSetupException(
        "The launcher \"%s\" is not %s. Set mpirecords.launcher (or MPIRECORDS_LAUNCHER) to an mpiexec."
            .formatted(name, isPath ? "an executable file" : "on the PATH"));
  }

  /**
   * Every installation's launcher on the {@code PATH}, the one that a shell would run first. On
   * Windows these are MS-MPI's, wherever it is installed.
   */
  public static List<Launcher> onPath() {
    List<Launcher> found = new ArrayList<>();
    List<Path> folders = searchPath();
    for (String name : NAMES) {
      for (Path folder : folders) {
        Launcher launcher = at(folder.resolve(name));
        if (launcher != null
            && (!WindowsHost.IS_THIS || launcher.family == Family.MS_MPI)
            && !launcher.sharesInstallationWithAny(found)) {
          found.add(launcher);
        }
      }
    }
    return found;
  }

  /** The program with this name on the {@code PATH}, or null. */
  public static @Nullable Launcher find(String name) {
    for (Path folder : searchPath()) {
      Launcher launcher = at(folder.resolve(name));
      if (launcher != null) {
        return launcher;
      }
    }
    return null;
  }

  /** Whether this is Slurm's launcher, which belongs to no MPI. */
  public boolean isSrun() {
    return path.endsWith("srun") || realFile.endsWith("srun");
  }

  public boolean sharesInstallationWithAny(List<Launcher> others) {
    for (Launcher other : others) {
      if (other.family == family && other.prefix().equals(prefix())) {
        return true;
      }
    }
    return false;
  }

  private static List<Path> searchPath() {
    List<Path> folders = new ArrayList<>();
    List<String> names =
        WindowsHost.IS_THIS
            ? WindowsHost.folders()
            : List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1));
    for (String folder : names) {
      // File, unlike Path, accepts a name that the locale cannot encode.
      File file = new File(folder);
      if (file.isDirectory()) {
        folders.add(file.toPath());
      }
    }
    return folders;
  }

  /** The folder that holds the installation's {@code bin} and {@code lib}. */
  public Path prefix() {
    return realFile.resolve("../..").normalize();
  }

  /** The installation's own library, or null if it keeps none in a usual place. */
  public @Nullable Path library() {
    if (family == Family.MS_MPI) {
      return WindowsHost.libraryOf(realFile);
    }
    String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
    String debian = "lib/".concat(machine.replace("ppc64", "powerpc64")).concat("-linux-gnu");
    for (String name : family.libraryNames()) {
      for (String folder : List.of("lib", "lib64", "lib/release", debian)) {
        Path library = prefix().resolve(folder).resolve(name);
        if (Files.isRegularFile(library)) {
          return library;
        }
      }
    }
    return null;
  }

  /** Whether the installation has a library for this value of {@code mpirecords.abi}. */
  public boolean offers(String abi) {
    if (!abi.equalsIgnoreCase("standard")) {
      return family != Family.ANY && family == Family.ofAbi(abi);
    }
    Path library = library();
    return library != null && Files.exists(LibrarySearch.standardBeside(library));
  }

  /**
   * A process that starts, on every MPI, as root and with more ranks than cores. The caller adds
   * {@code -n} and the program.
   */
  public ProcessBuilder defaultJob() {
    ProcessBuilder job = new ProcessBuilder(path.toString());
    if (family == Family.OPEN_MPI) {
      job.command().add("--oversubscribe");
      job.environment().put("OMPI_ALLOW_RUN_AS_ROOT", "1");
      job.environment().put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    } else if (isSrun()) {
      // Otherwise the ranks wait for one that has died until the job's time is up.
      job.command().add("-K");
    }
    return job;
  }

  /** Does {@link #job(List)} with no options. */
  public ProcessBuilder job() {
    return job(List.of());
  }

  /**
   * A {@link #defaultJob} that binds no rank to a core, which the JVM's compiler and collector
   * threads would have to share.
   *
   * @param options for the launcher; one that places ranks replaces our choice
   */
  public ProcessBuilder job(List<String> options) {
    ProcessBuilder job = defaultJob();
    if (family == Family.OPEN_MPI
        && options.stream().noneMatch(option -> option.matches("--?(bind-to|map-by|rankfile).*"))) {
      job.command().addAll(List.of("--bind-to", "none"));
    }
    job.command().addAll(options);
    return job;
  }
}
