package dev.mpirecords.pattern;

/** Hears how far {@link Distributed#map} has come. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Is called on the root once for each result, never twice at a time, and maybe on a thread of the
   * library's. No work is handed out meanwhile, so it should be quick.
   *
   * @param done the results so far, from 1 up to {@code total}
   * @param total the number of inputs
   */
  void update(long done, long total);

  /** {@return a listener that draws a bar on standard error, with the time that is left} */
  static ProgressListener bar() {
    return new ProgressBar();
  }
}
