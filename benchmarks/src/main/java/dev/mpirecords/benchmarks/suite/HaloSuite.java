package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Halos;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.Collections;
import java.util.List;

/** The exchange of ghost cells against C with subarray datatypes. */
public final class HaloSuite implements Suite {
  private record Row(int dimensions, int cut, int side, int width) {
    String heat() {
      return dimensions + ":" + cut + ":" + side + ":" + width;
    }
  }

  private static final List<Row> ROWS =
      List.of(
          new Row(2, 0, 32, 1),
          new Row(2, 0, 1024, 1),
          new Row(2, 1, 1024, 1),
          new Row(2, 0, 1024, 3),
          new Row(3, 0, 16, 1),
          new Row(3, 0, 128, 1),
          new Row(3, 2, 128, 1),
          new Row(3, 0, 128, 2));

  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(List.of("Cells of a rank", "Width", "Cut"), lab.libraries(), Library::toString);
    for (Row row : ROWS) {
      table.row(
          List.of(
              String.join(" × ", Collections.nCopies(row.dimensions(), Cells.count(row.side()))),
              String.valueOf(row.width()),
              row.cut() == 0 ? "first" : "last"),
          library -> Cells.ours(results(lab, library).ratio(row.heat(), "OURS", "C")));
    }
    return table.toString();
  }

  private static Results results(Lab lab, Library library) {
    return lab.runJava(
        library,
        2,
        List.of("-Dnative=" + lab.sharedLibrary(library, "halo")),
        Halos.class,
        ROWS.stream().map(Row::heat).toArray(String[]::new));
  }
}
