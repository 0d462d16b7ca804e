package dev.mpirecords.it.collective;

import dev.mpirecords.annotation.MpiSerializable;

/** A struct with padding inside and at the end: 25 bytes of members in an extent of 32. */
@MpiSerializable
record Grain(int id, double x, double y, float mass, byte kind) {
  /** Enough that a block takes several transport fragments, which MPICH gets wrong. */
  static final int MANY = 700;

  static Grain of(int id) {
    return new Grain(id, id + 0.1, -id / 3.0, id * 0.5f, (byte) (id % 100));
  }
}
