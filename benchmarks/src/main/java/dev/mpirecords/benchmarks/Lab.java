package dev.mpirecords.benchmarks;

import dev.mpirecords.Mailbox;
import dev.mpirecords.WireMode;
import dev.mpirecords.internal.launch.Jobs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Builds the C programs and runs jobs for the suites, from the top folder of the checkout. */
public final class Lab {
  /** What docs/performance.md recommends for messages of a million objects. */
  public static final List<String> RECOMMENDED_FLAGS =
      List.of(
          "-XX:+UseParallelGC",
          "-XX:ParallelGCThreads=1",
          "-Xms1500m",
          "-Xmn1g",
          "-XX:+UseTransparentHugePages",
          "-XX:+AlwaysPreTouch");

  private static final Path SOURCES = Path.of("benchmarks/src/main");
  private static final Path BUILT = Path.of("benchmarks/target/native").toAbsolutePath();
  private static final int JOB_SECONDS = 180;

  private final Options options;
  private final Map<List<String>, Results> finished = new HashMap<>();
  private final Map<String, Path> compiled = new HashMap<>();

  Lab(Options options) {
    this.options = options;
  }

  public List<Library> libraries() {
    return options.libraries().stream().filter(Library.USUAL::contains).toList();
  }

  public boolean includes(Library library) {
    return options.libraries().contains(library);
  }

  /** Whether to cut the run short: fewer rounds, and no ping-pong of a million. */
  public boolean quick() {
    return options.quick();
  }

  public int rounds() {
    return quick() ? 9 : 21;
  }

  /** Whether this run rewrites the docs. */
  public boolean writes() {
    return options.write();
  }

  /** The command for a JVM with this one's class path, up to the options. */
  public static List<String> java() {
    return List.of(
        Jobs.java(),
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"));
  }

  /** The options for ranks that race against baseline.c. */
  public List<String> againstC(Library library, WireMode wire, List<String> flags) {
    List<String> all = new ArrayList<>(flags);
    all.add("-Dmpirecords.wire=" + wire);
    all.add("-Dnative=" + sharedLibrary(library, "baseline"));
    return all;
  }

  public Results runJava(
      Library library, int ranks, List<String> flags, Class<?> main, String... arguments) {
    ProcessBuilder job = ranks == 2 ? library.launchPair() : library.launch(ranks);
    job.command().addAll(java());
    // Two spinning ranks may leave no core to compile on in the background.
    job.command().addAll(List.of("-Xbatch", "-Drounds=" + rounds()));
    job.command().addAll(flags);
    job.command().addAll(options.jvmFlags());
    job.command().add(main.getName());
    job.command().addAll(List.of(arguments));
    return results(job);
  }

  /** Runs a single rank that sends nothing, so any library will do. */
  public Results runAlone(Class<?> main) {
    Library library = libraries().isEmpty() ? Library.INTEL : libraries().getFirst();
    List<String> flags = new ArrayList<>(RECOMMENDED_FLAGS);
    // For the serializers that we race against.
    flags.add("--sun-misc-unsafe-memory-access=allow");
    return runJava(library, 1, flags, main);
  }

  public Results runPython(Library library, String... arguments) {
    ProcessBuilder job = library.launchPair();
    job.command().add(library.python().toString());
    job.command().add(SOURCES.resolve("python/ping_pong.py").toString());
    job.command().add(sharedLibrary(library, "baseline").toString());
    job.command().add(String.valueOf(rounds()));
    job.command().addAll(List.of(arguments));
    // NumPy's idle worker threads would spin.
    job.environment().put("OPENBLAS_NUM_THREADS", "1");
    return results(job);
  }

  /** Suites share a job's results, so that each figure is measured once. */
  private Results results(ProcessBuilder job) {
    return finished.computeIfAbsent(List.copyOf(job.command()), _ -> new Results(output(job)));
  }

  public Path sharedLibrary(Library library, String source) {
    return compile(library, source, "-shared", "-fPIC");
  }

  public Path compile(Library library, String source, String... flags) {
    return compiled.computeIfAbsent(
        source + "-" + library.name(),
        name -> {
          write(BUILT.resolve("mpi_records_device.h"), Mailbox.header());
          Path output = BUILT.resolve(name);
          ProcessBuilder compiler = library.compiler();
          compiler.command().addAll(List.of(flags));
          compiler.command().add(SOURCES.resolve("c/" + source + ".c").toString());
          compiler.command().addAll(List.of("-O2", "-Wall", "-I" + BUILT, "-o", output.toString()));
          compiler.command().add("-Wl,--allow-shlib-undefined");
          compiler.command().add("-Wl,-rpath," + library.prefix().resolve("lib"));
          output(compiler);
          return output;
        });
  }

  public static void write(Path file, String text) {
    try {
      Files.createDirectories(file.toAbsolutePath().resolve("..").normalize());
      Files.writeString(file, text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static String output(ProcessBuilder command) {
    return output(command, _ -> {});
  }

  /** Runs a command that must succeed, and shows the listener each line as it comes. */
  public static String output(ProcessBuilder command, Consumer<String> listener) {
    try {
      Process process = command.redirectErrorStream(true).start();
      CompletableFuture.delayedExecutor(JOB_SECONDS, TimeUnit.SECONDS)
          .execute(() -> Jobs.kill(process));
      StringBuilder text = new StringBuilder();
      process
          .inputReader()
          .lines()
          .forEach(listener.andThen(line -> text.append(line).append('\n')));
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(String.join(" ", command.command()) + " failed:\n" + text);
      }
      return text.toString();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
