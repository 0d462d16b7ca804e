package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.WindowTrips;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** A window's calls against the same calls in C. */
public final class WindowSuite implements Suite {
  private record Row(String heat, String label, boolean large) {}

  private static final List<Row> ROWS =
      List.of(
          new Row("put:10000", "`put`, 10,000 particles", true),
          new Row("get:10000", "`get`, 10,000 particles", true),
          new Row("put:1", "`put`, a buffer of 1 particle", false),
          new Row("fetchAndOp:1", "`fetchAndOp`, a sum of longs", false));

  @Override
  public String run(Lab lab) {
    Table<Library> table = new Table<>(List.of("Call", ""), lab.libraries(), Library::toString);
    for (Row row : ROWS) {
      String heat = row.heat();
      table.row(
          List.of(row.label(), row.large() ? "C, as bytes" : "C"),
          library -> Cells.time(results(lab, library).get(heat, "C").median()));
      table.row(
          List.of("", "ours / that"),
          library -> Cells.ours(results(lab, library).ratio(heat, "OURS", "C")));
      if (row.large()) {
        table.row(
            List.of("", "ours / C with a struct datatype"),
            library -> Cells.ours(results(lab, library).ratio(heat, "OURS", "STRUCT")));
      } else {
        table.row(
            List.of("", "ours − that"), library -> Cells.time(extra(results(lab, library), heat)));
      }
    }
    return table.toString();
  }

  private static double extra(Results results, String heat) {
    return results.get(heat, "OURS").minus(results.get(heat, "C")).median();
  }

  private static Results results(Lab lab, Library library) {
    return lab.runJava(
        library,
        2,
        lab.againstC(library, WireMode.DATATYPE, List.of()),
        WindowTrips.class,
        ROWS.stream().map(Row::heat).toArray(String[]::new));
  }
}
