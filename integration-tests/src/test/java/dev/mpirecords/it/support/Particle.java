package dev.mpirecords.it.support;

import dev.mpirecords.annotation.MpiSerializable;

/** A struct with gaps: displacements 0, 8, 32, 56 and 60, extent 64, size 57. */
@MpiSerializable
public record Particle(int id, Vec3 position, Vec3 velocity, float mass, byte kind) {
  /** A particle whose fields all depend on the number, and differ from each other. */
  public static Particle numbered(int i) {
    return new Particle(
        i,
        new Vec3(i + 0.25, i + 0.5, i + 0.75),
        new Vec3(-i - 1, -i - 2, -i - 3),
        i / 2f,
        (byte) i);
  }
}
