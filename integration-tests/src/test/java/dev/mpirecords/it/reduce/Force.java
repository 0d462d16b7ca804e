package dev.mpirecords.it.reduce;

import dev.mpirecords.annotation.MpiSerializable;

@MpiSerializable
record Force(double x, double y, double z) {
  Force plus(Force other) {
    return new Force(x + other.x, y + other.y, z + other.z);
  }
}
