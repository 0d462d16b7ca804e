package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.PingPong.Way;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;
import java.util.function.Function;

/** Lists of objects against hand-written Java, alone in their JVM and among other types. */
public final class HandLoopSuite implements Suite {
  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(
            List.of("Our time / the loops'", "Mode", "Objects"),
            lab.libraries(),
            Library::toString);
    for (WireMode wire : WireMode.values()) {
      addRows(table, "`Particle`", wire, library -> Subject.PARTICLE.againstC(lab, library, wire));
    }
    for (WireMode wire : WireMode.values()) {
      addRows(
          table,
          "`Particle`, among ten types",
          wire,
          library -> Subject.PARTICLE.amongOtherTypes(lab, library, wire));
    }
    addRows(
        table,
        "`Vec3`",
        WireMode.DATATYPE,
        library -> Subject.GAP_FREE.againstC(lab, library, WireMode.DATATYPE));
    return table.toString();
  }

  private static void addRows(
      Table<Library> table, String label, WireMode wire, Function<Library, Results> job) {
    for (int count : List.of(1, 100, 10_000)) {
      table.row(
          List.of(
              count == 1 ? label : "",
              count == 1 ? PingPongSuite.mode(wire) : "",
              Cells.count(count)),
          library -> Cells.ours(job.apply(library).ratio(count, Way.OBJECTS, Way.HAND_LOOPS)));
    }
  }
}
