package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.FileTrips;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** Files against C's collective MPI-IO of the same bytes. */
public final class FileSuite implements Suite {
  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(List.of("256 MB a rank", "Time / C's"), lab.libraries(), Library::toString);
    addRows(table, lab, "write", "Write and flush", "NPY", "BUFFER", "GRID");
    addRows(table, lab, "read-ON_DISK", "From the disk into new memory", "NPY", "BUFFER");
    addRows(table, lab, "refill-ON_DISK", "From the disk into existing memory", "GRID");
    addRows(table, lab, "read-CACHED", "From the page cache into new memory", "NPY", "BUFFER");
    addRows(table, lab, "refill-CACHED", "From the page cache into existing memory", "GRID");
    return table.toString();
  }

  private static void addRows(
      Table<Library> table, Lab lab, String heat, String label, String... contenders) {
    table.row(
        List.of(label, "C"), library -> Cells.time(results(lab, library).get(heat, "C").median()));
    for (String contender : contenders) {
      String name =
          switch (contender) {
            case "NPY" -> "`Npy`";
            case "BUFFER" -> "a checkpoint's buffer";
            default -> "a checkpoint's grid";
          };
      table.row(
          List.of("", name),
          library -> Cells.ours(results(lab, library).ratio(heat, contender, "C")));
    }
  }

  private static Results results(Lab lab, Library library) {
    List<String> flags = List.of("-Dnative=" + lab.sharedLibrary(library, "files"));
    return lab.runJava(library, 2, flags, FileTrips.class, "benchmarks/target");
  }
}
