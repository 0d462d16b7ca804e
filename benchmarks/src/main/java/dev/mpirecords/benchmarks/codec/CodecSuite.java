package dev.mpirecords.benchmarks.codec;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link RoundTrips} under JMH. */
public final class CodecSuite implements Suite {
  private static final double LEAST_OVER_KRYO = 2;
  private static final double LEAST_OVER_JAVA = 10;

  @Override
  public String run(Lab lab) {
    Collection<RunResult> results = measure(lab.quick() ? 3 : 7);
    Table<Integer> table =
        new Table<>(
            List.of("Value"),
            List.of(0, 1, 2, 3, 4),
            List.of(
                    "Ours, ns",
                    "Kryo, ns",
                    "Java serialization, ns",
                    "Kryo / ours (target 2)",
                    "Java serialization / ours (target 10)")
                ::get);
    for (RoundTrips.Subject subject : RoundTrips.Subject.values()) {
      Samples ours = nanos(results, subject, "ours");
      Samples kryo = nanos(results, subject, "kryo");
      Samples java = nanos(results, subject, "javaSerialization");
      table.row(
          List.of(subject == RoundTrips.Subject.PARTICLE ? "`Particle`" : "`Snapshot`"),
          List.of(
                  Cells.figure(ours),
                  Cells.figure(kryo),
                  Cells.figure(java),
                  lead(kryo.over(ours), LEAST_OVER_KRYO),
                  lead(java.over(ours), LEAST_OVER_JAVA))
              ::get);
    }
    return table.toString();
  }

  private static String lead(Samples ratio, double atLeast) {
    return Cells.figure(ratio) + " " + Cells.verdict(atLeast, ratio.median());
  }

  private static Collection<RunResult> measure(int iterations) {
    try {
      return new Runner(
              new OptionsBuilder()
                  .include(RoundTrips.class.getName())
                  .forks(1)
                  // This replaces the flags of our own JVM, which has no optimizing compiler.
                  .jvmArgs(
                      "-XX:+UseParallelGC",
                      "-Xms512m",
                      "-Xmx512m",
                      "--sun-misc-unsafe-memory-access=allow")
                  .warmupIterations(1)
                  .warmupTime(TimeValue.seconds(2))
                  .measurementIterations(iterations)
                  .measurementTime(TimeValue.milliseconds(200))
                  .shouldFailOnError(true)
                  .verbosity(VerboseMode.SILENT)
                  .build())
          .run();
    } catch (RunnerException failure) {
      throw new IllegalStateException("JMH failed.", failure);
    }
  }

  private static Samples nanos(
      Collection<RunResult> results, RoundTrips.Subject subject, String method) {
    return new Samples(
        results.stream()
            .filter(run -> run.getParams().getBenchmark().endsWith("." + method))
            .filter(run -> run.getParams().getParam("subject").equals(subject.name()))
            .flatMap(run -> run.getAggregatedResult().getIterationResults().stream())
            .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
            .toArray());
  }
}
