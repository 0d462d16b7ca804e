package dev.mpirecords.benchmarks.rank;

/** One way to do the work of a {@link Race}. Every rank makes the same calls. */
interface Contender {
  /** Runs before each batch, off the clock. */
  default void prepare() throws Exception {}

  /** Does the work, such as a round trip, this many times. */
  void run(int turns) throws Exception;

  /** Frees its memory, and returns whether the right data arrived on this rank. */
  boolean finish();

  default boolean needsWarmingUp() {
    return true;
  }
}
