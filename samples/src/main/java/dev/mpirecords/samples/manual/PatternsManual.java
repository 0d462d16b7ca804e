package dev.mpirecords.samples.manual;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.pattern.ProgressListener;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiType;
import java.util.Comparator;
import java.util.List;

/** The code that docs/patterns.md quotes. */
final class PatternsManual {
  private PatternsManual() {}

  @MpiSerializable
  record Grain(double x, double speed) {}

  private static final MpiType<Grain> GRAIN = MpiType.of(Grain.class);

  static void migrate(Communicator world) {
    try (GrowableBuffer<Grain> grains = GRAIN.growable()) {
      grains.add(new Grain(Math.random(), 1));
      Distributed.redistribute(world, grains, i -> (int) (grains.get(i).x() * world.size()));
    }
  }

  static List<Grain> sort(Communicator world, List<Grain> mine) {
    List<Grain> share =
        Distributed.sort(world, GRAIN, mine, Comparator.comparingDouble(Grain::speed));
    return share;
  }

  static List<Integer> map(Communicator world, List<String> texts) {
    List<Integer> lengths =
        Distributed.map(
            world, MpiType.STRING, MpiType.INT, texts, String::length, 0, ProgressListener.bar());
    return lengths;
  }
}
