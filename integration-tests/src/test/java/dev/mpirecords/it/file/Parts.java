package dev.mpirecords.it.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the tests of files share. */
final class Parts {
  static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);

  private Parts() {}

  static List<Particle> particles(int count) {
    return IntStream.range(0, count).mapToObj(Particle::numbered).toList();
  }

  static <T> List<T> evenShare(Communicator ranks, List<T> all) {
    Blocks shares = Blocks.even(all.size(), ranks.size());
    int first = (int) shares.offset(ranks.rank());
    return all.subList(first, first + (int) shares.count(ranks.rank()));
  }

  /** The last rank gets a third, rank 1 the rest, and the others nothing. */
  static <T> List<T> unevenShare(Communicator ranks, List<T> all) {
    int cut = all.size() - all.size() / 3;
    if (ranks.size() < 3) {
      return ranks.rank() == ranks.size() - 1 ? all : List.of();
    }
    if (ranks.rank() == ranks.size() - 1) {
      return all.subList(cut, all.size());
    }
    return ranks.rank() == 1 ? all.subList(0, cut) : List.of();
  }

  /** Rank 1's is on the heap. */
  static <T> MpiBuffer<T> bufferOf(Communicator ranks, MpiType<T> type, List<T> values) {
    MpiBuffer<T> buffer = Buffers.of(type, values.size(), ranks.rank() == 1);
    for (int i = 0; i < values.size(); i++) {
      buffer.set(i, values.get(i));
    }
    return buffer;
  }

  /** Closes the buffer. */
  static <T> List<T> drain(MpiBuffer<T> buffer) {
    try (buffer) {
      return LongStream.range(0, buffer.count()).mapToObj(buffer::get).toList();
    }
  }

  static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  interface Chore {
    void run() throws Exception;
  }

  /** Rank 0 does it while the others wait. */
  static void once(Communicator ranks, Chore chore) throws Exception {
    ranks.barrier();
    if (ranks.rank() == 0) {
      chore.run();
    }
    ranks.barrier();
  }
}
