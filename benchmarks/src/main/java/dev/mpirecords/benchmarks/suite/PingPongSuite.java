package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.WireMode.BYTES;
import static dev.mpirecords.WireMode.DATATYPE;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.BUFFER;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C_PACKING;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.OBJECTS;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.RAW_BYTES;
import static dev.mpirecords.benchmarks.suite.Subject.MILLION;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.PingPong.Way;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;
import java.util.Locale;

/** Ping-pong of one record against C: the targets, and then every figure. */
public record PingPongSuite(Subject subject) implements Suite {
  private static final double NONE = Double.POSITIVE_INFINITY;

  /** The most that our time may be, as a ratio to the baseline's, at each of some counts. */
  private record Target(
      WireMode wire, Way way, Way baseline, double limit, double stretch, List<Integer> counts) {}

  private List<Target> targets() {
    List<Integer> middle = List.of(100, 1000, 10_000);
    List<Integer> large = List.of(10_000, MILLION);
    return switch (subject) {
      case PARTICLE ->
          List.of(
              new Target(DATATYPE, OBJECTS, C, 1.4, 1.15, List.of(1)),
              new Target(DATATYPE, OBJECTS, C, 1.2, 1.0, middle),
              new Target(DATATYPE, BUFFER, C, 1.2, NONE, List.of(100)),
              new Target(DATATYPE, BUFFER, C, 1.1, NONE, large),
              new Target(BYTES, OBJECTS, C, 1.3, NONE, List.of(1)),
              new Target(BYTES, OBJECTS, C, 0.9, 0.6, middle),
              new Target(BYTES, BUFFER, C, 0.75, NONE, List.of(100)),
              new Target(BYTES, BUFFER, C, 0.35, 0.25, large),
              new Target(BYTES, BUFFER, RAW_BYTES, NONE, 1.05, large));
      case GAP_FREE ->
          List.of(
              new Target(DATATYPE, BUFFER, RAW_BYTES, 1.1, NONE, large),
              new Target(BYTES, BUFFER, RAW_BYTES, 1.1, NONE, large));
      case VARIABLE -> List.of();
    };
  }

  @Override
  public String run(Lab lab) {
    return (targets().isEmpty() ? "" : targetTable(lab) + "\n") + fullTable(lab);
  }

  private Table<Library> targetTable(Lab lab) {
    Table<Library> table =
        new Table<>(
            List.of("Mode", "Message", "Against", "Target", "Stretch"),
            lab.libraries(),
            Library::toString);
    for (Target target : targets()) {
      for (int count : target.counts().stream().filter(subject.counts(lab)::contains).toList()) {
        table.row(
            List.of(
                mode(target.wire()),
                target.way() == BUFFER
                    ? "buffer of " + Cells.count(count)
                    : Cells.count(count) + (count == 1 ? " object" : " objects"),
                target.baseline() == C ? "C" : "raw bytes",
                limit(target.limit()),
                limit(target.stretch())),
            library ->
                judge(
                    subject
                        .againstC(lab, library, target.wire())
                        .ratio(count, target.way(), target.baseline()),
                    target));
      }
    }
    return table;
  }

  private static String judge(Samples ratio, Target target) {
    boolean onlyStretchMissed =
        ratio.median() <= target.limit() && ratio.median() > target.stretch();
    return onlyStretchMissed
        ? Cells.figure(ratio) + " **stretch missed**"
        : Cells.judged(ratio, target.limit());
  }

  private Table<Integer> fullTable(Lab lab) {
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
              List.of("", (way == BUFFER ? "our buffer, " : "our objects, ") + mode(wire)),
              count -> Cells.ours(results.ratio(count, way, C)));
        }
      }
    }
    return table;
  }

  static String mode(WireMode wire) {
    return "`" + wire.name().toLowerCase(Locale.ROOT) + "`";
  }

  private static String limit(double limit) {
    return limit == NONE ? "" : String.valueOf(limit);
  }
}
