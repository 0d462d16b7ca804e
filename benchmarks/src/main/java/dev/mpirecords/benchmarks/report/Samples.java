package dev.mpirecords.benchmarks.report;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** One measurement per round. */
public final class Samples {
  private final double[] values;

  public Samples(double... values) {
    this.values = values.clone();
  }

  public int count() {
    return values.length;
  }

  public double median() {
    return quantile(0.5);
  }

  public double mean() {
    return Arrays.stream(values).average().orElseThrow();
  }

  /** Half the distance between the quartiles. */
  public double spread() {
    return (quantile(0.75) - quantile(0.25)) / 2;
  }

  private double quantile(double share) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double place = share * (sorted.length - 1);
    double below = sorted[(int) place];
    return below + (place - (int) place) * (sorted[(int) Math.ceil(place)] - below);
  }

  public Samples times(double factor) {
    return new Samples(Arrays.stream(values).map(value -> value * factor).toArray());
  }

  /** The ratio in each round that both took part in. */
  public Samples over(Samples other) {
    return pairedWith(other, (mine, theirs) -> mine / theirs);
  }

  public Samples minus(Samples other) {
    return pairedWith(other, (mine, theirs) -> mine - theirs);
  }

  private Samples pairedWith(Samples other, DoubleBinaryOperator pair) {
    return new Samples(
        IntStream.range(0, Math.min(count(), other.count()))
            .mapToDouble(round -> pair.applyAsDouble(values[round], other.values[round]))
            .toArray());
  }
}
