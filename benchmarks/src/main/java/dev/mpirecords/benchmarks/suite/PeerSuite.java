package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.benchmarks.rank.PingPong.Way.BUFFER;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.INTEL;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.JAVA_SERIALIZATION;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.KRYO;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.NUMPY;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.OBJECTS;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.PICKLE;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.PingPong.Way;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Ping-pong of one record, in the default mode, against what a Java or Python user would pick. */
public record PeerSuite(Subject subject) implements Suite {
  /** Our time over a peer's, at the counts that the peer's job ran. */
  private record Duel(
      Library library, String label, Results job, Way peer, IntFunction<Samples> ratio) {}

  @Override
  public String run(Lab lab) {
    Table<Integer> table =
        new Table<>(List.of("Library", "Our time / the peer's"), subject.counts(lab), Cells::count);
    for (Duel duel : duels(lab)) {
      table.row(
          List.of(duel.library().toString(), duel.label()),
          count ->
              duel.job().has(count, duel.peer())
                  ? Cells.ours(duel.ratio().apply(count))
                  : Cells.NOT_RUN);
    }
    return table.toString();
  }

  private List<Duel> duels(Lab lab) {
    List<Duel> duels = new ArrayList<>();
    for (Library library : lab.libraries()) {
      Results java = subject.againstC(lab, library, WireMode.DATATYPE);
      Results python = subject.inPython(lab, library);
      if (library == lab.libraries().getFirst()) {
        Results serializers = subject.againstSerializers(lab, library);
        duels.add(beside(library, "objects / Kryo", serializers, KRYO));
        duels.add(beside(library, "objects / Java serialization", serializers, JAVA_SERIALIZATION));
      }
      duels.add(throughC(library, "objects / mpi4py pickle", java, OBJECTS, python, PICKLE));
      if (subject.suits(NUMPY)) {
        duels.add(throughC(library, "buffer / mpi4py NumPy", java, BUFFER, python, NUMPY));
      }
    }
    if (lab.includes(Library.INTEL)) {
      Results intel = subject.againstIntel(lab);
      duels.add(beside(Library.INTEL, "objects / its binding, hand-packed", intel, INTEL));
    }
    return duels;
  }

  private static Duel beside(Library library, String label, Results job, Way peer) {
    return new Duel(library, label, job, peer, count -> job.ratio(count, OBJECTS, peer));
  }

  /** Python cannot share our processes, so each side is first divided by its own run of C. */
  private static Duel throughC(
      Library library, String label, Results java, Way ours, Results python, Way peer) {
    return new Duel(
        library,
        label,
        python,
        peer,
        count -> java.ratio(count, ours, C).over(python.ratio(count, peer, C)));
  }
}
