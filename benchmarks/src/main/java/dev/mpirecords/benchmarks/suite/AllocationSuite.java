package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Allocation;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** Heap bytes per warm call, on the first library. */
public final class AllocationSuite implements Suite {
  private record Row(String heat, String label) {}

  private static final List<Row> ROWS =
      List.of(
          new Row("Particle:1", "1 `Particle`"),
          new Row("Particle:100", "list of 100 `Particle`s"),
          new Row("Reading:1", "1 `Reading`"),
          new Row("Reading:100", "list of 100 `Reading`s"),
          new Row("buffer", "buffer of 100 `Particle`s"),
          new Row("into", "`receiveInto` an array of 100 mutable objects"));

  @Override
  public String run(Lab lab) {
    if (lab.libraries().isEmpty()) {
      return "";
    }
    Results results = lab.runJava(lab.libraries().getFirst(), 2, List.of(), Allocation.class);
    Table<Integer> table =
        Table.withColumns(List.of("Message"), "Send", "Receive", "The received objects alone");
    for (Row row : ROWS) {
      List<String> names = List.of("SEND", "RECEIVE", "RESULT");
      table.row(
          List.of(row.label()),
          column -> Cells.count(Math.round(results.get(row.heat(), names.get(column)).median())));
    }
    return table.toString();
  }
}
