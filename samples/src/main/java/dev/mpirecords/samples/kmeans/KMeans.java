package dev.mpirecords.samples.kmeans;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** K-means over points that are spread among the ranks, with one record reduction per round. */
final class KMeans {
  private static final int POINTS = 20_000;
  private static final int ROUNDS = 8;
  private static final List<Point> SOURCES =
      List.of(new Point(0, 0), new Point(9, 1), new Point(2, 8), new Point(-7, 5));

  /** Sums of doubles depend on the order of adding, and so on the number of ranks. */
  private static final double TOLERANCE = 1e-9;

  private KMeans() {}

  static void main() {
    Mpi.run(
        world -> {
          List<Cluster> clusters = cluster(world);
          if (world.rank() == 0) {
            check(clusters, cluster(Mpi.self()));
            clusters.forEach(each -> IO.println(each.count() + " points around " + each.mean()));
            IO.println(world.size() + " ranks found the same clusters as one");
          }
        });
  }

  private static List<Cluster> cluster(Communicator ranks) {
    List<Point> mine = new ArrayList<>();
    for (int i = ranks.rank(); i < POINTS; i += ranks.size()) {
      mine.add(point(i));
    }
    Point[] centres = new Point[SOURCES.size()];
    Arrays.setAll(centres, KMeans::point);
    try (MpiBuffer<Cluster> clusters = ClusterMpi.TYPE.allocate(centres.length)) {
      for (int round = 0; round < ROUNDS; round++) {
        assign(mine, centres, clusters);
        ranks.allReduceInPlace(clusters, ClusterMpi.REDUCE);
        Arrays.setAll(
            centres, k -> clusters.get(k).count() == 0 ? centres[k] : clusters.get(k).mean());
      }
      return IntStream.range(0, centres.length).mapToObj(clusters::get).toList();
    }
  }

  private static void assign(List<Point> points, Point[] centres, MpiBuffer<Cluster> clusters) {
    for (int k = 0; k < centres.length; k++) {
      clusters.set(k, Cluster.EMPTY);
    }
    for (Point point : points) {
      int nearest = 0;
      for (int k = 1; k < centres.length; k++) {
        if (point.distanceTo(centres[k]) < point.distanceTo(centres[nearest])) {
          nearest = k;
        }
      }
      clusters.set(nearest, clusters.get(nearest).with(point, point.distanceTo(centres[nearest])));
    }
  }

  /** The same point whichever rank asks. */
  private static Point point(int index) {
    SplittableRandom random = new SplittableRandom(index);
    Point source = SOURCES.get(index % SOURCES.size());
    return new Point(random.nextGaussian(source.x(), 1), random.nextGaussian(source.y(), 1));
  }

  private static void check(List<Cluster> together, List<Cluster> alone) {
    for (int k = 0; k < alone.size(); k++) {
      Cluster a = together.get(k);
      Cluster b = alone.get(k);
      if (a.count() != b.count()
          || a.mean().distanceTo(b.mean()) > TOLERANCE
          || Math.abs(a.radius() - b.radius()) > TOLERANCE) {
        throw new IllegalStateException("All ranks found " + a + ", but one found " + b);
      }
    }
  }
}
