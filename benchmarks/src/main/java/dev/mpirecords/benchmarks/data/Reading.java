package dev.mpirecords.benchmarks.data;

import dev.mpirecords.annotation.MpiSerializable;
import java.io.Serializable;
import java.util.Arrays;

/** The variable-size record: a name of about 10 letters, and 1 to 8 values. */
@MpiSerializable
@SuppressWarnings("ArrayRecordComponent") // Equality is by content.
public record Reading(long time, String sensor, double[] values) implements Serializable {
  public static Reading numbered(int i) {
    double[] values = new double[1 + i % 8];
    Arrays.setAll(values, j -> i + j * 0.25);
    return new Reading(i, "sensor-" + i % 1000, values);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Reading that
        && time == that.time
        && sensor.equals(that.sensor)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(time);
  }
}
