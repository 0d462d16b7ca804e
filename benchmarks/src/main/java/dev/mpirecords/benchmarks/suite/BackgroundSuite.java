package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.Background;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Table;
import java.util.List;

/** How much of a large reduction {@code inBackground} takes off its caller. */
public final class BackgroundSuite implements Suite {
  private static final String HEAT = "reduction";

  @Override
  public String run(Lab lab) {
    Table<Library> table =
        new Table<>(List.of("A sum of 16 MB"), lab.libraries(), Library::toString);
    table.row(
        List.of("The blocking call, T"),
        library -> Cells.time(results(lab, library).get(HEAT, "BLOCKING").median()));
    int longest = Background.ABSENCES.getLast();
    addShare(table, lab, "Starting it in the background", "BACKGROUND" + longest + "-START");
    for (int absence : Background.ABSENCES) {
      addShare(
          table, lab, "`await` after " + absence + " T in the background", "BACKGROUND" + absence);
    }
    addShare(table, lab, "`await` after " + longest + " T without `inBackground`", "UNATTENDED");
    return table.toString();
  }

  private static void addShare(Table<Library> table, Lab lab, String label, String contender) {
    table.row(
        List.of(label + ", in T"),
        library -> Cells.figure(results(lab, library).ratio(HEAT, contender, "BLOCKING")));
  }

  private static Results results(Lab lab, Library library) {
    return lab.runJava(library, 2, List.of(), Background.class);
  }
}
