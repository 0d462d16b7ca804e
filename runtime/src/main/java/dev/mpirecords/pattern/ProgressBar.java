package dev.mpirecords.pattern;

import java.util.Locale;

/** Redraws one line. A launcher hides whether that goes to a terminal, so it redraws seldom. */
final class ProgressBar implements ProgressListener {
  private static final int WIDTH = 30;
  private static final long PAUSE_NANOS = 200_000_000;

  private long firstResult;
  private long lastDrawing;

  @Override
  public void update(long done, long total) {
    long now = System.nanoTime();
    if (done == 1) {
      firstResult = now;
    } else if (done < total && now - lastDrawing < PAUSE_NANOS) {
      return;
    }
    lastDrawing = now;
    int filled = (int) (WIDTH * done / total);
    String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
    String left =
        done == 1 || done == total
            ? ""
            : timeOf(Math.round((now - firstResult) / 1e9 * (total - done) / (done - 1)));
    System.err.print(
        String.format(
            Locale.ROOT,
            "\r[%s] %3d%% %d/%d %-14s%s",
            bar,
            100 * done / total,
            done,
            total,
            left,
            done == total ? System.lineSeparator() : ""));
    System.err.flush();
  }

  private static String timeOf(long seconds) {
    return String.format(
        Locale.ROOT, "%d:%02d:%02d left", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
}
