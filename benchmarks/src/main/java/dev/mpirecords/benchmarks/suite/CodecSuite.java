package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.RoundTrips;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** Encoding and decoding, against other serializers. */
public final class CodecSuite implements Suite {
  private record Row(String heat, String label) {}

  private static final List<Row> ROWS =
      List.of(
          new Row("particle", "1 `Particle`"),
          new Row("particles", "1,000 `Particle`s"),
          new Row("readings", "1,000 `Reading`s"),
          new Row("order", "1 `Order`"));

  @Override
  public String run(Lab lab) {
    Results results = lab.runAlone(RoundTrips.class);
    Table<Integer> table =
        Table.withColumns(
            List.of("Value"),
            "Our time",
            "Ours / Fory",
            "Ours / Kryo",
            "Ours / Java serialization");
    for (Row row : ROWS) {
      table.row(
          List.of(row.label()),
          List.of(
                  Cells.time(results.get(row.heat(), "OURS").median()),
                  Cells.ours(results.ratio(row.heat(), "OURS", "FORY")),
                  Cells.ours(results.ratio(row.heat(), "OURS", "KRYO")),
                  Cells.ours(results.ratio(row.heat(), "OURS", "JAVA")))
              ::get);
    }
    return table.toString();
  }
}
