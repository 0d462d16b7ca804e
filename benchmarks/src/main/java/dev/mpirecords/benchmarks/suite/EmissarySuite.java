package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.LoneRank;
import dev.mpirecords.benchmarks.rank.ThreadTrips;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** What virtual threads, futures and a mailbox add to a round trip, and what idling costs. */
public final class EmissarySuite implements Suite {
  private static final List<String> TWO_CARRIERS =
      List.of(
          "-Djdk.virtualThreadScheduler.parallelism=2",
          "-Djdk.virtualThreadScheduler.maxPoolSize=2");

  private record Row(String heat, String contender, String label) {}

  private static final List<Row> TRIPS =
      List.of(
          new Row("prompt", "VIRTUAL", "Virtual thread, prompt reply (polls by itself)"),
          new Row("late", "VIRTUAL", "Virtual thread, late reply (parks)"),
          new Row("prompt", "FUTURE", "Future, prompt reply"),
          new Row("late", "FUTURE", "Future, late reply"),
          new Row("self", "MAILBOX", "Mailbox, a send and a receive"));
  private static final List<Row> IDLING =
      List.of(
          new Row("idle", "NOTHING", "Idle, nothing pending"),
          new Row("idle", "RECEIVE", "Idle, a receive pending"),
          new Row("idle", "MAILBOX", "Idle, a mailbox open"));

  @Override
  public String run(Lab lab) {
    Table<Library> table = new Table<>(List.of("Case", "Unit"), lab.libraries(), Library::toString);
    for (Row row : TRIPS) {
      table.row(
          List.of(row.label(), "µs more"),
          library -> {
            if (row.heat().equals("self") && library == Library.MPICH5) {
              return Cells.NOT_RUN;
            }
            Results results = results(lab, library);
            Samples extra =
                results.get(row.heat(), row.contender()).minus(results.get(row.heat(), "DIRECT"));
            return Cells.figure(extra.times(1e-3));
          });
    }
    for (Row row : IDLING) {
      table.row(
          List.of(row.label(), "% of a core"),
          library -> Cells.figure(results(lab, library).get(row.heat(), row.contender())));
    }
    table.row(
        List.of("10,000 virtual threads per rank on two carriers", "ms"),
        library -> Cells.figure(results(lab, library).get("crowd", "MILLIS")));
    return table.toString();
  }

  private static Results results(Lab lab, Library library) {
    List<String> device = List.of("-Dnative=" + lab.sharedLibrary(library, "device"));
    return lab.runJava(library, 2, TWO_CARRIERS, ThreadTrips.class)
        .with(lab.runJava(library, 1, device, LoneRank.class));
  }
}
