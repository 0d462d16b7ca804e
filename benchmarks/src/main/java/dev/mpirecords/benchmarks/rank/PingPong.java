package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import java.util.Arrays;
import java.util.List;

/** Races ping-pong players on two ranks. Arguments: a record, ways, counts; lists take commas. */
public final class PingPong {
  /** Who plays. The last two play in ping_pong.py. */
  public enum Way {
    /** With a struct datatype, or packing by hand if the record has no fixed size. */
    C,
    C_PACKING,
    RAW_BYTES,
    OTHER_TYPES,
    HAND_LOOPS,
    OBJECTS,
    BUFFER,
    KRYO,
    JAVA_SERIALIZATION,
    INTEL,
    NUMPY,
    PICKLE
  }

  private PingPong() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    List<Way> ways = Arrays.stream(arguments[1].split(",")).map(Way::valueOf).toList();
    List<Integer> counts = Arrays.stream(arguments[2].split(",")).map(Integer::valueOf).toList();
    Runnable job = () -> Mpi.run(world -> play(world, arguments[0], ways, counts));
    if (ways.contains(Way.INTEL)) {
      IntelPlayer.around(job);
    } else {
      job.run();
    }
  }

  private static void play(Communicator world, String record, List<Way> ways, List<Integer> counts)
      throws Exception {
    Payload.of(record, 1).makeBusy();
    for (int count : counts) {
      // Longer lists run the code that the shorter ones have warmed.
      Race race = new Race(world, count, count <= 100 ? 150 : count < 1_000_000 ? 25 : 0);
      for (Way way : ways) {
        race.add(way.name(), contender(way, world, Payload.of(record, count)));
      }
      race.run();
    }
  }

  static Contender contender(Way way, Communicator world, Payload<?> payload) {
    String record = payload.javaClass().getSimpleName();
    return switch (way) {
      case C -> new Baseline(record, "struct", payload.count());
      case C_PACKING -> new Baseline(record, "packed", payload.count());
      case RAW_BYTES -> new Baseline(record, "raw", payload.count());
      case OTHER_TYPES -> new OtherTypes(world);
      case HAND_LOOPS -> HandLoops.of(world, payload);
      case OBJECTS -> ObjectPlayer.of(world, payload);
      case BUFFER -> new BufferPlayer(world, payload);
      case KRYO -> SerializingPlayer.kryo(world, payload);
      case JAVA_SERIALIZATION -> SerializingPlayer.javaSerialization(world, payload);
      case INTEL -> new IntelPlayer<>(world, payload);
      case NUMPY, PICKLE -> throw new IllegalArgumentException(way + " plays in Python");
    };
  }
}
