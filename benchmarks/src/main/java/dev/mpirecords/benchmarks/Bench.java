package dev.mpirecords.benchmarks;

import dev.mpirecords.benchmarks.compiler.CompilerSuite;
import dev.mpirecords.benchmarks.report.Page;
import dev.mpirecords.benchmarks.suite.AllocationSuite;
import dev.mpirecords.benchmarks.suite.BackgroundSuite;
import dev.mpirecords.benchmarks.suite.ChartSuite;
import dev.mpirecords.benchmarks.suite.CodecSuite;
import dev.mpirecords.benchmarks.suite.CollectiveSuite;
import dev.mpirecords.benchmarks.suite.EmissarySuite;
import dev.mpirecords.benchmarks.suite.FileSuite;
import dev.mpirecords.benchmarks.suite.HaloSuite;
import dev.mpirecords.benchmarks.suite.HandLoopSuite;
import dev.mpirecords.benchmarks.suite.KernelSuite;
import dev.mpirecords.benchmarks.suite.MachineSuite;
import dev.mpirecords.benchmarks.suite.MillionSuite;
import dev.mpirecords.benchmarks.suite.PatternSuite;
import dev.mpirecords.benchmarks.suite.PeerSuite;
import dev.mpirecords.benchmarks.suite.PingPongSuite;
import dev.mpirecords.benchmarks.suite.StartUpSuite;
import dev.mpirecords.benchmarks.suite.Subject;
import dev.mpirecords.benchmarks.suite.WindowSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The program behind {@code ./dev bench}. */
public final class Bench {
  private static final Path PAGE = Path.of("docs/performance.md");
  private static final String USAGE =
      """
      Usage: ./dev bench [SUITE...] [--mpi NAME]... [--quick] [--jvm FLAG]... [--write]
        With no argument, runs every suite and rewrites docs/performance.md.
        --mpi    openmpi4, openmpi5, mpich5 or intel (default: all)
        --quick  fewer rounds, and no ping-pong of a million
        --jvm    one more flag for the ranks' JVMs
        --write  rewrites the tables of the given suites
      Suites:\s""";

  private Bench() {}

  private static Map<String, Suite> suites() {
    Map<String, Suite> suites = new LinkedHashMap<>();
    suites.put("machine", new MachineSuite());
    for (Subject subject : Subject.values()) {
      suites.put(subject.suite(), new PingPongSuite(subject));
      suites.put(subject.suite() + "-peers", new PeerSuite(subject));
    }
    suites.put("hand-loops", new HandLoopSuite());
    suites.put("kernels", new KernelSuite());
    suites.put("chart", new ChartSuite());
    suites.put("million", new MillionSuite());
    suites.put("collectives", new CollectiveSuite());
    suites.put("windows", new WindowSuite());
    suites.put("halo", new HaloSuite());
    suites.put("emissary", new EmissarySuite());
    suites.put("background", new BackgroundSuite());
    suites.put("patterns", new PatternSuite());
    suites.put("files", new FileSuite());
    suites.put("start-up", new StartUpSuite());
    suites.put("allocation", new AllocationSuite());
    suites.put("codec", new CodecSuite());
    suites.put("compiler", new CompilerSuite());
    return suites;
  }

  public static void main(String[] arguments) throws IOException {
    Map<String, Suite> suites = suites();
    Options options;
    try {
      options = Options.parse(List.copyOf(suites.keySet()), arguments);
    } catch (IllegalArgumentException wrong) {
      System.err.println(wrong.getMessage() + "\n" + USAGE + String.join(" ", suites.keySet()));
      System.exit(2);
      return;
    }
    Lab lab = new Lab(options);
    for (Map.Entry<String, Suite> suite : suites.entrySet()) {
      if (options.suites().contains(suite.getKey())) {
        long start = System.nanoTime();
        String text = suite.getValue().run(lab);
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        IO.println("## " + suite.getKey() + " (" + seconds + " s)\n\n" + text);
        if (options.write()) {
          Files.writeString(PAGE, Page.replace(Files.readString(PAGE), suite.getKey(), text));
        }
      }
    }
  }
}
