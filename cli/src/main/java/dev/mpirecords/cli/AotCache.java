package dev.mpirecords.cli;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.WindowsHost;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The JDK's AOT cache for one java command. JDK 25 runs the cached classes even after their jar has
 * changed, so a stamp beside the cache says what it was made from.
 */
final class AotCache {
  /** The first four bytes of a cache. */
  private static final int MAGIC = 0xf00baba2;

  static final String NO_LOG = "-Xlog:aot*=off,cds*=off";

  private final Path file;
  private final Path stamp;
  private final PrintWriter errors;

  /** The arguments of java without those of the program, which may change from run to run. */
  private final List<String> program;

  private final String sources;

  AotCache(Path given, List<String> javaArguments, PrintWriter errors) throws IOException {
    file = given.toAbsolutePath();
    stamp = stampBeside(file);
    this.errors = errors;
    requireUsableName(file);
    List<String> options = JvmFlags.optionsIn(javaArguments);
    boolean hasMain = options.getLast().startsWith("--module=");
    program =
        javaArguments.subList(
            0, Math.min(options.size() + (hasMain ? 0 : 1), javaArguments.size()));
    List<String> lines = new ArrayList<>(JvmFlags.inEnvironment());
    lines.addAll(program);
    lines.add(describe(Path.of(System.getProperty("java.home"), "lib", "modules")));
    for (Path jar : ProgramFiles.of(program)) {
      lines.add(describe(jar));
    }
    sources = String.join("\n", lines) + "\n";
  }

  /** Where a program that was given as a source file is kept. */
  static Path jarBeside(Path cache) throws IOException {
    requireUsableName(cache.toAbsolutePath());
    return Path.of(cache.toAbsolutePath() + ".classes.jar");
  }

  private static Path stampBeside(Path file) {
    return Path.of(file + ".stamp");
  }

  private static void requireUsableName(Path file) throws IOException {
    if (WindowsHost.IS_THIS) {
      throw refusal(
          file, "cannot be made on Windows, since recording needs /bin/sh. Leave the option out.");
    }
    if (file.toString().contains(":")) {
      throw refusal(
          file, "has a colon, which the JDK takes as a separator. Choose a path without one.");
    }
    if (Files.exists(file) && !(Files.isRegularFile(file) && isReplaceable(file))) {
      throw refusal(file, "exists and is no AOT cache. Name a new file, such as app.aot.");
    }
    if (!Files.isDirectory(file.resolveSibling(""))) {
      throw refusal(file, "is in a folder that does not exist. Make the folder first.");
    }
  }

  private static boolean isReplaceable(Path file) throws IOException {
    byte[] magic = ByteBuffer.allocate(4).order(ByteOrder.nativeOrder()).putInt(MAGIC).array();
    try (InputStream start = Files.newInputStream(file)) {
      return Files.exists(stampBeside(file))
          || Files.size(file) == 0
          || Arrays.equals(start.readNBytes(magic.length), magic);
    }
  }

  private static MpiSetupException refusal(Path file, String problem) {
    return new MpiSetupException("--aot-cache " + file + " " + problem);
  }

  /** A build may keep a jar's size and date, but cannot keep the time of its last change. */
  private static String describe(Path source) throws IOException {
    return source + " " + attributes(source, "unix:size,lastModifiedTime,ctime");
  }

  private static String attributes(Path path, String names) throws IOException {
    return Files.exists(path)
        ? new TreeMap<>(Files.readAttributes(path, names)).toString()
        : "none";
  }

  /** It describes the cache too, which another job may replace at any time. */
  private byte[] stampFor(Path cache) throws IOException {
    return (sources + attributes(cache, "size,lastModifiedTime") + "\n")
        .getBytes(StandardCharsets.UTF_8);
  }

  boolean isCurrent() throws IOException {
    return Files.isRegularFile(stamp) && Arrays.equals(Files.readAllBytes(stamp), stampFor(file));
  }

  /** With these a rank uses the cache, or silently does without if it cannot. */
  List<String> optionsToUse() {
    return List.of("-XX:AOTCache=" + file, NO_LOG);
  }

  void note(String news) {
    errors.println("mpi-records: The AOT cache " + file + " " + news);
  }

  /**
   * Says why, and gives nothing, if the JDK cannot record this program. A rank would find that out
   * only as it ends, and fail the job.
   */
  Optional<Recording> prepareRecording() throws InterruptedException {
    try {
      Recording recording = new Recording();
      recording.rehearse();
      return Optional.of(recording);
    } catch (IOException failure) {
      note("cannot be made, so the job runs without it. " + failure);
      return Optional.empty();
    }
  }

  /** The making of a cache, in a folder of its own from which only a whole one is moved. */
  final class Recording {
    private final Path folder;
    private final Path configuration;

    private Recording() throws IOException {
      folder = Files.createTempDirectory(file.resolveSibling(""), ".aot-");
      configuration = folder.resolve("configuration");
      Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
    }

    private void rehearse() throws IOException, InterruptedException {
      runJava("-XX:AOTMode=record", "--dry-run");
      Files.deleteIfExists(configuration);
    }

    /** For sh. The one rank that can make the folder records, and would say so on its output. */
    String script() {
      return "if mkdir %1$s.taken 2>/dev/null; then set -- -XX:AOTMode=record -XX:AOTConfiguration=%1$s -XX:+UnlockDiagnosticVMOptions -XX:-DisplayVMOutput \"$@\"; fi; "
          .formatted(RunCommand.quoted(configuration.toString()));
    }

    /** Follows a job that has succeeded, and so never fails it. */
    void makeCache() throws InterruptedException {
      if (!Files.exists(configuration)) {
        note("was not made, since no rank left a recording. The ranks must see its folder.");
        return;
      }
      try {
        Path cache = folder.resolve("cache");
        runJava("-XX:AOTMode=create", "-XX:AOTCache=" + cache);
        Path itsStamp = Files.write(folder.resolve("stamp"), stampFor(cache));
        Files.move(cache, file, StandardCopyOption.ATOMIC_MOVE);
        Files.move(itsStamp, stamp, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException failure) {
        note("was not made. " + failure);
      }
    }

    /** Runs one JVM with the program's options, in a mode that does not call its main method. */
    private void runJava(String mode, String option) throws IOException, InterruptedException {
      List<String> command =
          new ArrayList<>(
              List.of(Jobs.java(), mode, "-XX:AOTConfiguration=" + configuration, option));
      command.addAll(program);
      Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
      Runtime.getRuntime().addShutdownHook(new Thread(java::destroyForcibly));
      String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (java.waitFor() != 0) {
        throw new IOException("java " + mode + " failed:\n" + output.strip());
      }
    }

    /** A rank that is being stopped may still write, so the folder first loses its name. */
    private void discard() {
      try {
        Path doomed = Files.move(folder, Path.of(folder + ".old"));
        for (Path leftover : ProgramFiles.filesIn(doomed)) {
          Files.delete(leftover);
        }
        Files.delete(doomed);
      } catch (IOException failure) {
        note("left a folder that you can delete. " + failure);
      }
    }
  }
}
