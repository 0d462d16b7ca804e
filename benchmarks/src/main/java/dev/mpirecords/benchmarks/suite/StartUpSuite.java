package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.FirstMessage;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** The time from the launch to the first message, in C and in each way of starting Java. */
public final class StartUpSuite implements Suite {
  private static final int ROUNDS = 3;

  @Override
  public String run(Lab lab) {
    Table<Integer> table =
        Table.withColumns(
            List.of("Seconds"),
            "C",
            "An empty JVM",
            "`mpiexec java`",
            "`run`",
            "`run --aot-cache`");
    for (Library library : lab.libraries()) {
      List<ProcessBuilder> programs = programs(lab, library);
      double[][] seconds = new double[programs.size()][ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < programs.size(); i++) {
          seconds[i][round] = secondsToArrival(programs.get(i));
        }
      }
      table.row(List.of(library.toString()), i -> Cells.figure(new Samples(seconds[i])));
    }
    return table.toString();
  }

  private static List<ProcessBuilder> programs(Lab lab, Library library) {
    String main = FirstMessage.class.getName();
    String classes = System.getProperty("java.class.path");
    ProcessBuilder c = library.launch(2);
    c.command().add(lab.compile(library, "first_message").toString());
    ProcessBuilder empty = new ProcessBuilder();
    empty.command().addAll(Lab.java());
    empty.command().addAll(List.of(main, "empty"));
    ProcessBuilder launched = library.launch(2);
    launched.command().addAll(Lab.java());
    launched.command().add(main);
    String cache = "benchmarks/target/" + library.name() + ".aot";
    ProcessBuilder cached = library.runCommand("--aot-cache", cache, "-cp", classes, main);
    // The first run makes the cache.
    Lab.output(cached);
    return List.of(c, empty, launched, library.runCommand("-cp", classes, main), cached);
  }

  private static double secondsToArrival(ProcessBuilder program) {
    long[] arrival = new long[1];
    long start = System.nanoTime();
    String output =
        Lab.output(
            program, line -> arrival[0] = line.equals("arrived") ? System.nanoTime() : arrival[0]);
    if (!output.contains("arrived")) {
      throw new IllegalStateException("No message arrived:\n" + output);
    }
    return (arrival[0] - start) / 1e9;
  }
}
