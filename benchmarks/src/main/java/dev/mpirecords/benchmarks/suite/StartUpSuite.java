package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.FirstMessage;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** The time from the launch to the first message, against C and an empty JVM together. */
public final class StartUpSuite implements Suite {
  private static final double MOST_EXTRA_SECONDS = 0.4;

  @Override
  public String run(Lab lab) {
    Table<Integer> table =
        new Table<>(
            List.of("Library"),
            List.of(0, 1, 2, 3),
            List.of("C, s", "Empty JVM, s", "Ours, s", "Extra, s (target 0.4)")::get);
    for (Library library : lab.libraries()) {
      List<String> cells = measure(lab, library);
      table.row(List.of(library.toString()), cells::get);
    }
    return table.toString();
  }

  private static List<String> measure(Lab lab, Library library) {
    ProcessBuilder c = library.launch(2);
    c.command().add(lab.compile(library, "first_message").toString());
    ProcessBuilder empty = new ProcessBuilder();
    empty.command().addAll(Lab.java());
    empty.command().addAll(List.of(FirstMessage.class.getName(), "empty"));
    ProcessBuilder ours = library.launch(2);
    ours.command().addAll(Lab.java());
    ours.command().add(FirstMessage.class.getName());

    List<ProcessBuilder> programs = List.of(c, empty, ours);
    int rounds = 3;
    double[][] seconds = new double[programs.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < programs.size(); i++) {
        seconds[i][round] = secondsToArrival(programs.get(i));
      }
    }
    Samples inC = new Samples(seconds[0]);
    Samples jvm = new Samples(seconds[1]);
    Samples java = new Samples(seconds[2]);
    return List.of(
        Cells.figure(inC),
        Cells.figure(jvm),
        Cells.figure(java),
        Cells.judged(java.minus(inC).minus(jvm), MOST_EXTRA_SECONDS));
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
