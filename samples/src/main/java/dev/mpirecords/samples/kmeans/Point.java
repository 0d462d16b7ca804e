package dev.mpirecords.samples.kmeans;

import dev.mpirecords.annotation.MpiSerializable;

@MpiSerializable
record Point(double x, double y) {
  double distanceTo(Point other) {
    return Math.hypot(x - other.x, y - other.y);
  }
}
