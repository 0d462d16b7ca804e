package dev.mpirecords.benchmarks.codec;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.benchmarks.data.Particle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A string, a list of 100 records and a map of 10 entries. */
@MpiSerializable
record Snapshot(String title, List<Particle> particles, Map<String, Double> totals)
    implements Serializable {
  static Snapshot sample() {
    List<Particle> particles = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      particles.add(Particle.numbered(i));
    }
    Map<String, Double> totals = new LinkedHashMap<>();
    for (int i = 0; i < 10; i++) {
      totals.put("quantity-" + i, i + 0.25);
    }
    return new Snapshot("The state after step 1000", particles, totals);
  }
}
