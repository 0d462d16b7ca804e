package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.benchmarks.suite.Subject.PARTICLE;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.rank.PingPong.Way;
import dev.mpirecords.benchmarks.report.Chart;
import dev.mpirecords.benchmarks.report.Chart.Line;
import dev.mpirecords.benchmarks.report.Chart.Panel;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Draws the ping-pong of {@code Particle} on the first library. */
public final class ChartSuite implements Suite {
  private static final String BLUE = "#0061b0";
  private static final String GREEN = "#008560";

  @Override
  public String run(Lab lab) {
    if (lab.libraries().isEmpty()) {
      return "";
    }
    Library library = lab.libraries().getFirst();
    Results usual = PARTICLE.againstC(lab, library, WireMode.DATATYPE);
    Results bytes = PARTICLE.againstC(lab, library, WireMode.BYTES);
    Results java = PARTICLE.againstSerializers(lab, library);
    Results python = PARTICLE.inPython(lab, library);
    // Each job has its own run of C, through which all come to one scale.
    BiFunction<Results, Way, SortedMap<Integer, Double>> times =
        (job, way) -> {
          SortedMap<Integer, Double> nanos = new TreeMap<>();
          for (int count : PARTICLE.counts(lab)) {
            double oneWayInC = usual.get(count, Way.C).median() / 2;
            nanos.put(count, oneWayInC * job.ratio(count, way, Way.C).median());
          }
          return nanos;
        };
    Line struct = new Line("C struct datatype", "#000000", false, times.apply(usual, Way.C));
    List<Line> objects =
        List.of(
            new Line("ours, datatype", BLUE, true, times.apply(usual, Way.OBJECTS)),
            new Line("ours, bytes", GREEN, true, times.apply(bytes, Way.OBJECTS)),
            new Line("Kryo", "#b87400", false, times.apply(java, Way.KRYO)),
            new Line(
                "Java serialization", "#c43c00", false, times.apply(java, Way.JAVA_SERIALIZATION)),
            new Line("mpi4py pickle", "#a8488a", false, times.apply(python, Way.PICKLE)),
            struct);
    List<Line> buffers =
        List.of(
            new Line("ours, datatype", BLUE, true, times.apply(usual, Way.BUFFER)),
            new Line("ours, bytes", GREEN, true, times.apply(bytes, Way.BUFFER)),
            new Line("mpi4py NumPy", "#a8488a", false, times.apply(python, Way.NUMPY)),
            new Line("C packing by hand", "#b87400", false, times.apply(usual, Way.C_PACKING)),
            new Line("raw bytes", "#707070", false, times.apply(usual, Way.RAW_BYTES)),
            struct);
    String title = "One-way time of a message of Particles on " + library;
    Path file = Path.of(lab.writes() ? "docs" : "benchmarks/target", "latency.svg");
    Lab.write(
        file,
        Chart.draw(title, List.of(new Panel("Objects", objects), new Panel("Buffers", buffers))));
    return "![" + title + "](" + Path.of("docs").relativize(file) + ")\n";
  }
}
