package dev.mpirecords.benchmarks.report;

import java.util.Locale;

/** How figures read in a table. */
public final class Cells {
  public static final String NOT_RUN = "not run";

  private Cells() {}

  public static String count(Number count) {
    return String.format(Locale.ROOT, "%,d", count.longValue());
  }

  /** Three digits, or fewer for a number below 1. */
  public static String number(double value) {
    double size = Math.abs(value);
    int places = size >= 100 ? 0 : size >= 10 ? 1 : size >= 0.1 ? 2 : 3;
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }

  public static String time(double nanos) {
    return nanos < 1e6 ? number(nanos / 1e3) + " µs" : number(nanos / 1e6) + " ms";
  }

  /** The median and its spread, to the same place. A single sample has no spread. */
  public static String figure(Samples samples) {
    String median = number(samples.median());
    if (samples.count() == 1) {
      return median;
    }
    int places = median.contains(".") ? median.length() - median.indexOf('.') - 1 : 0;
    return median + String.format(Locale.ROOT, " ±%." + places + "f", samples.spread());
  }

  /** A ratio of our time to another's, in bold where we lose. */
  public static String ours(Samples ratio) {
    return ratio.median() > 1 ? "**" + figure(ratio) + "**" : figure(ratio);
  }
}
