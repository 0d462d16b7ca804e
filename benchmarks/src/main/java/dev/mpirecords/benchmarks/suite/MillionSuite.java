package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.benchmarks.suite.Subject.MILLION;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Million;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;
import java.util.stream.Stream;

/** A million objects, by total time, since a median would leave collections out. */
public final class MillionSuite implements Suite {
  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(
            List.of("A million", "JVM flags", "Against"), lab.libraries(), Library::toString);
    if (lab.libraries().isEmpty()) {
      return "";
    }
    List<String> ofRun =
        Stream.of(Lab.output(lab.libraries().getFirst().runCommand("--dry-run", "Main")).split(" "))
            .filter(word -> word.startsWith("-XX:"))
            .toList();
    addRows(table, lab, "Reading", "those of `run`", ofRun, lab.libraries().size());
    addRows(table, lab, "Particle", "those of `run`", ofRun, 1);
    addRows(table, lab, "Particle", "none", List.of(), 1);
    return table.toString();
  }

  /** Measures on so many of the libraries. */
  private static void addRows(
      Table<Library> table,
      Lab lab,
      String record,
      String label,
      List<String> flags,
      int libraries) {
    for (String peer : List.of("C", "PIECES")) {
      table.row(
          peer.equals("C")
              ? List.of("`" + record + "`s", label, "C")
              : List.of("", "", "100 messages of 10,000"),
          library -> {
            if (lab.libraries().indexOf(library) >= libraries) {
              return Cells.NOT_RUN;
            }
            Results results =
                lab.runJava(
                    library,
                    2,
                    lab.againstC(library, WireMode.DATATYPE, flags),
                    Million.class,
                    record);
            return Cells.ours(
                new Samples(
                    results.get(MILLION, "OBJECTS").mean() / results.get(MILLION, peer).mean()));
          });
    }
  }
}
