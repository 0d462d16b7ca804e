package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.benchmarks.suite.Subject.MILLION;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Million;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** A million objects against C, by total time, since a median would leave collections out. */
public final class MillionSuite implements Suite {
  private static final double TARGET = 2;

  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(List.of("JVM flags", "Target"), lab.libraries(), Library::toString);
    for (List<String> flags : List.of(Lab.RECOMMENDED_FLAGS, List.<String>of())) {
      boolean judged = !flags.isEmpty();
      table.row(
          judged ? List.of("`" + String.join(" ", flags) + "`", "2") : List.of("none", ""),
          library -> {
            if (!judged && library != lab.libraries().getFirst()) {
              return Cells.NOT_RUN;
            }
            Results results =
                lab.runJava(
                    library, 2, lab.againstC(library, WireMode.DATATYPE, flags), Million.class);
            double ratio =
                results.get(MILLION, "OBJECTS").mean() / results.get(MILLION, "C").mean();
            return "%s (median %s) %s"
                .formatted(
                    Cells.number(ratio),
                    Cells.figure(results.ratio(MILLION, "OBJECTS", "C")),
                    judged ? Cells.verdict(ratio, TARGET) : "")
                .strip();
          });
    }
    return table.toString();
  }
}
