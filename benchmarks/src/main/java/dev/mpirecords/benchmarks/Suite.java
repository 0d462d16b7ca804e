package dev.mpirecords.benchmarks;

/** One part of {@code ./dev bench}. */
public interface Suite {
  /** Measures, and returns Markdown for the suite's place in docs/performance.md. */
  String run(Lab lab);
}
