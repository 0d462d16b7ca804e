package dev.mpirecords.benchmarks.data;

import dev.mpirecords.annotation.MpiSerializable;
import java.io.Serializable;

/** The record with gaps: 57 bytes of fields in a struct of 64. */
@MpiSerializable
public record Particle(int id, Vec3 position, Vec3 velocity, float mass, byte kind)
    implements Serializable {
  public static Particle numbered(int i) {
    return new Particle(i, Vec3.numbered(i), Vec3.numbered(i + 1), i % 1000, (byte) (i % 100));
  }
}
