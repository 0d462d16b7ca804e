package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.WireMode.DATATYPE;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.BUFFER;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C_PACKING;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.OBJECTS;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.RAW_BYTES;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.PingPong.Way;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;
import java.util.Locale;

/** Ping-pong of one record against C. */
public record PingPongSuite(Subject subject) implements Suite {
  @Override
  public String run(Lab lab) {
    Table<Integer> table =
        new Table<>(List.of("Library", "Time / C's"), subject.counts(lab), Cells::count);
    for (Library library : lab.libraries()) {
      Results usual = subject.againstC(lab, library, DATATYPE);
      table.row(
          List.of(library.toString(), "C, one way"),
          count -> Cells.time(usual.get(count, C).median() / 2));
      for (Way way : List.of(C_PACKING, RAW_BYTES).stream().filter(subject::suits).toList()) {
        table.row(
            List.of("", way == RAW_BYTES ? "raw bytes" : "C packing by hand"),
            count -> Cells.figure(usual.ratio(count, way, C)));
      }
      for (WireMode wire : subject.modes()) {
        Results results = subject.againstC(lab, library, wire);
        for (Way way : List.of(OBJECTS, BUFFER).stream().filter(subject::suits).toList()) {
          table.row(
              List.of(
                  "",
                  (way == BUFFER ? "our buffer" : "our objects")
                      + (subject.modes().size() > 1 ? ", " + mode(wire) : "")),
              count -> Cells.ours(results.ratio(count, way, C)));
        }
      }
    }
    return table.toString();
  }

  static String mode(WireMode wire) {
    return "`" + wire.name().toLowerCase(Locale.ROOT) + "`";
  }
}
