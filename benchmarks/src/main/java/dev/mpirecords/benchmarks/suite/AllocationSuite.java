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
        new Table<>(
            List.of("Message"),
            List.of(0, 1, 2),
            List.of("Send (target 0)", "The result alone", "Receive (target: the result)")::get);
    for (Row row : ROWS) {
      long send = bytes(results, row, "SEND");
      long result = bytes(results, row, "RESULT");
      long receive = bytes(results, row, "RECEIVE");
      table.row(
          List.of(row.label()),
          List.of(judged(send, 0), Cells.count(result), judged(receive, result))::get);
    }
    return table.toString();
  }

  private static long bytes(Results results, Row row, String name) {
    return Math.round(results.get(row.heat(), name).median());
  }

  private static String judged(long bytes, long atMost) {
    return Cells.count(bytes) + " " + Cells.verdict((double) bytes, (double) atMost);
  }
}
