package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Kernels;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** Computing on a buffer against computing on a {@code double[]}. */
public final class KernelSuite implements Suite {
  private record Row(String heat, String contender, String work, String way) {}

  private static final List<Row> ROWS =
      List.of(
          new Row("springs", "CURSOR", "54 reads and writes of a `Particle`", "a cursor"),
          new Row("springs", "VIEW", "", "a view"),
          new Row("axpy", "UNBOXED", "`y[i] += a * x[i]`", "`getDouble` and `setDouble`"),
          new Row("axpy", "BOXED", "", "`get` and `set`"));

  @Override
  public String run(Lab lab) {
    Results results = lab.runAlone(Kernels.class);
    Table<Integer> table =
        Table.withColumns(
            List.of("Work", "Through"),
            "ns for each element",
            "Time / the array's",
            "Garbage for each element, bytes");
    for (Row row : ROWS) {
      table.row(
          List.of(row.work(), row.way()),
          List.of(
                  Cells.number(results.get(row.heat(), row.contender()).median() / Kernels.COUNT),
                  Cells.ours(results.ratio(row.heat(), row.contender(), "ARRAY")),
                  Cells.count(results.get(row.heat(), row.contender() + "-GARBAGE").median()))
              ::get);
    }
    return table.toString();
  }
}
