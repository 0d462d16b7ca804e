package dev.mpirecords.it.message;

import dev.mpirecords.Communicator;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.IntStream;

/** Neighbours on a ring of ranks, and values that say where they came from. */
final class Ring {
  static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);

  private Ring() {}

  static int next(Communicator world) {
    return (world.rank() + 1) % world.size();
  }

  static int previous(Communicator world) {
    return (world.rank() + world.size() - 1) % world.size();
  }

  /** A receive into it goes to MPI with no probe, unlike one into the heap. */
  static MpiBuffer<Integer> nativeInt() {
    return MpiType.INT.wrap(Arena.ofAuto().allocate(ValueLayout.JAVA_INT));
  }

  static List<Particle> particles(int rank, int count) {
    return IntStream.range(0, count).mapToObj(i -> Particle.numbered(i * 7 + rank)).toList();
  }
}
