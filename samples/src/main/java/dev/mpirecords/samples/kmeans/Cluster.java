package dev.mpirecords.samples.kmeans;

import static dev.mpirecords.annotation.Reduction.MAX;
import static dev.mpirecords.annotation.Reduction.SUM;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Reduce;

/** What is known about the points that are nearest to one centre. */
@MpiSerializable
record Cluster(@Reduce(SUM) long count, @Reduce(SUM) Point total, @Reduce(MAX) double radius) {
  static final Cluster EMPTY = new Cluster(0, new Point(0, 0), 0);

  Cluster with(Point point, double distance) {
    Point sum = new Point(total.x() + point.x(), total.y() + point.y());
    return new Cluster(count + 1, sum, Math.max(radius, distance));
  }

  Point mean() {
    return new Point(total.x() / count, total.y() / count);
  }
}
