package dev.mpirecords.cli;

import dev.mpirecords.Mpi;
import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.LoadedMpi;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Two ranks that pass a record there and back, and say what they found around them. */
final class SelfTest {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final String FACT = "self-test fact ";

  /** A launcher may be told to put the rank before each line. */
  private static final Pattern FACT_LINE = Pattern.compile(FACT + "(\\w+)=(.*)");

  /** What rank 0 found. The self-test passed if there are facts, and else the output says why. */
  record Result(Map<String, String> facts, String output) {
    /** Whether Open MPI tried UCX, and gave it up for its lack of thread support. */
    boolean ucxLacksThreads() {
      return output.contains("UCP worker does not support MPI_THREAD_MULTIPLE");
    }
  }

  private SelfTest() {}

  /** Leaves binding and the JVM to their defaults, to see what plain {@code mpiexec java} gets. */
  static Result run(Launcher launcher, List<String> options, RankSettings settings)
      throws IOException, InterruptedException {
    ProcessBuilder job = launcher.defaultJob();
    job.command().addAll(options);
    // For srun: the job may have one task only, and a shell may hold that. Old versions lack the
    // options.
    job.environment().putAll(Map.of("SLURM_OVERCOMMIT", "1", "SLURM_OVERLAP", "1"));
    // Some versions of Open MPI say only at this level why they pass over UCX.
    job.environment().put("OMPI_MCA_pml_ucx_verbose", "1");
    // Open MPI 4 takes the first argument of java with "cp" in it for -cp, and rewrites the next.
    job.command().addAll(List.of("-n", "2", Jobs.java(), "-cp", Main.classPath()));
    job.command().add("--enable-native-access=ALL-UNNAMED");
    job.command().addAll(settings.addedTo(List.of(SelfTest.class.getName())));
    Path log = Files.createTempFile("mpi-records-doctor", ".log");
    try {
      Process process = job.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      boolean ended = process.waitFor(LIMIT);
      Jobs.kill(process);
      String output = new String(Files.readAllBytes(log), Charset.defaultCharset());
      if (!ended || process.exitValue() != 0) {
        return new Result(
            Map.of(),
            ended ? output : output + "It did not end within " + LIMIT.toSeconds() + " s.");
      }
      return new Result(
          FACT_LINE
              .matcher(output)
              .results()
              .collect(Collectors.toMap(fact -> fact.group(1), fact -> fact.group(2))),
          output);
    } finally {
      Files.delete(log);
    }
  }

  static void main() {
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            world.send(new Probe(1, Math.PI, (byte) -7), 1, 0);
            Probe back = world.receive(Probe.class, 1, 0);
            if (!back.equals(new Probe(2, Math.PI, (byte) -7))) {
              throw new IllegalStateException("The record came back as " + back);
            }
            printFacts();
          } else {
            Probe probe = world.receive(Probe.class, 0, 0);
            world.send(new Probe(probe.hops() + 1, probe.value(), probe.mark()), 0, 0);
          }
        });
  }

  private static void printFacts() {
    LoadedMpi mpi = LoadedMpi.current();
    Map.of(
            "library", mpi.path(),
            "version", LoadedMpi.titleOf(mpi.version()),
            "abi", mpi.abi(),
            "threads", Mpi.threadLevel().name().toLowerCase(Locale.ROOT),
            "cores", Runtime.getRuntime().availableProcessors(),
            "collector", ManagementFactory.getGarbageCollectorMXBeans().getFirst().getName(),
            "heap", ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getInit() >> 20)
        .forEach((name, value) -> IO.println(FACT + name + "=" + value));
  }
}
