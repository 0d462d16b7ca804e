package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.WireMode.BYTES;
import static dev.mpirecords.WireMode.DATATYPE;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Collectives;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** Buffer collectives and reductions against the same calls in C. */
public final class CollectiveSuite implements Suite {
  private record Row(WireMode wire, String heat, String label) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(DATATYPE, "broadcast:10000", "`broadcast`, 10,000 particles"),
          new Row(DATATYPE, "allGather:10000", "`allGather`, 10,000 from each rank"),
          new Row(DATATYPE, "allToAll:10000", "`allToAll`, 10,000 to each rank"),
          new Row(BYTES, "broadcast:10000", "`broadcast`, 10,000 particles"),
          new Row(BYTES, "allGather:10000", "`allGather`, 10,000 from each rank"),
          new Row(BYTES, "allToAll:10000", "`allToAll`, 10,000 to each rank"),
          new Row(DATATYPE, "sum:1", "`allReduce`, 1 double"),
          new Row(DATATYPE, "sum:10000", "`allReduce`, 10,000 doubles"),
          new Row(DATATYPE, "sum:1000000", "`allReduce`, 1,000,000 doubles"),
          new Row(DATATYPE, "merge:10000", "`allReduce`, 10,000 records by `@Reduce`"));

  @Override
  public String run(Lab lab) {
    Table<Library> table = new Table<>(List.of("Mode", "Call"), lab.libraries(), Library::toString);
    for (Row row : ROWS) {
      table.row(
          List.of(PingPongSuite.mode(row.wire()), row.label()),
          library -> Cells.ours(results(lab, library, row.wire()).ratio(row.heat(), "OURS", "C")));
    }
    return table.toString();
  }

  private static Results results(Lab lab, Library library, WireMode wire) {
    return lab.runJava(
        library,
        2,
        lab.againstC(library, wire, List.of()),
        Collectives.class,
        ROWS.stream().filter(row -> row.wire() == wire).map(Row::heat).toArray(String[]::new));
  }
}
