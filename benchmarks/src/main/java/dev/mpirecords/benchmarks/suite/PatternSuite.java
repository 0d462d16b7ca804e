package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Patterns;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** {@code redistribute} and {@code map}, each at two sizes. */
public final class PatternSuite implements Suite {
  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(List.of("Call", "Figure"), lab.libraries(), Library::toString);
    for (int count : Patterns.PARTICLES) {
      table.row(
          List.of("`redistribute`, " + Cells.count(count) + " a rank", "C's time"),
          library -> Cells.time(results(lab, library).get(count, "C").median()));
      table.row(
          List.of("", "our time / C's"),
          library -> Cells.ours(results(lab, library).ratio(count, "OURS", "C")));
      table.row(
          List.of("", "our time / that of C in one pass"),
          library -> Cells.ours(results(lab, library).ratio(count, "OURS", "IN_PLACE")));
      table.row(
          List.of("", "bytes of garbage in all"),
          library -> Cells.count(results(lab, library).get(count, "GARBAGE").median()));
    }
    for (Patterns.Job job : Patterns.JOBS) {
      table.row(
          List.of(
              "`map`, "
                  + Cells.count(job.tasks())
                  + " tasks of "
                  + Cells.count(job.micros())
                  + " µs",
              "µs more for each"),
          library -> Cells.figure(results(lab, library).get(job.heat(), "OVERHEAD").times(1e-3)));
    }
    return table.toString();
  }

  private static Results results(Lab lab, Library library) {
    List<String> flags = List.of("-Dnative=" + lab.sharedLibrary(library, "migration"));
    return lab.runJava(library, 2, flags, Patterns.class);
  }
}
