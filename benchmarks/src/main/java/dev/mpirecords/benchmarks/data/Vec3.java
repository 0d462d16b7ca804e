package dev.mpirecords.benchmarks.data;

import dev.mpirecords.annotation.MpiSerializable;
import java.io.Serializable;

/** The gap-free record: 24 bytes. */
@MpiSerializable
public record Vec3(double x, double y, double z) implements Serializable {
  public static Vec3 numbered(int i) {
    return new Vec3(i, i + 0.5, i + 1.5);
  }
}
