package dev.mpirecords.benchmarks.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Body;
import dev.mpirecords.benchmarks.data.Reading;
import dev.mpirecords.type.MpiType;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Counts the heap bytes that a warm send and a warm receive allocate. */
public final class Allocation {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int TURNS = 10_000;

  /** Keeps the compiler from removing the allocation that is being measured. */
  @SuppressWarnings("UnusedVariable")
  private static volatile Object kept = "";

  private static final class Refilling extends Player {
    private final MpiType<Body[]> type = MpiType.of(Body.class).array();
    private final Body[] bodies = new Body[100];

    Refilling(Communicator world) {
      super(world);
      Arrays.setAll(bodies, _ -> new Body());
      bodies[99].id = serves() ? 7 : 0;
    }

    @Override
    void send() {
      world.send(type, bodies, peer, TAG);
    }

    @Override
    void receive() {
      world.receiveInto(type, bodies, peer, TAG);
    }

    @Override
    public boolean finish() {
      return bodies[99].id == 7;
    }
  }

  private Allocation() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          for (int count : List.of(1, 100)) {
            Payload<?> particles = Payload.particles(count);
            measure(world, "Particle:" + count, ObjectPlayer.of(world, particles));
            weigh(world, "Particle:" + count, particles);
            measure(
                world, "Reading:" + count, ObjectPlayer.of(world, Payload.of("Reading", count)));
            weigh(world, "Reading:" + count, readingCopies(count));
          }
          measure(world, "buffer", new BufferPlayer(world, Payload.particles(100)));
          measure(world, "into", new Refilling(world));
          report(world, "buffer", "RESULT", 0);
          report(world, "into", "RESULT", 0);
        });
  }

  /** Reports what it takes to build the value with no MPI. */
  private static void weigh(Communicator world, String heat, Payload<?> payload) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    kept = payload.value();
    report(world, heat, "RESULT", (double) allocatedSince(before));
  }

  /** Readings that are built with no garbage on the way. */
  private static Payload<Reading> readingCopies(int count) {
    List<Reading> all = IntStream.range(0, count).mapToObj(Reading::numbered).toList();
    List<byte[]> names = all.stream().map(reading -> reading.sensor().getBytes(UTF_8)).toList();
    return new Payload<>(
        Reading.class,
        i -> new Reading(i, new String(names.get(i), UTF_8), all.get(i).values().clone()),
        HandPacking.READING,
        count);
  }

  private static void measure(Communicator world, String heat, Player player) throws Exception {
    player.run(2 * TURNS);
    if (!player.serves()) {
      player.run(TURNS);
    } else {
      long sending = 0;
      long receiving = 0;
      for (int turn = 0; turn < TURNS; turn++) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        player.send();
        sending += allocatedSince(before);
        before = THREADS.getCurrentThreadAllocatedBytes();
        player.receive();
        receiving += allocatedSince(before);
      }
      report(world, heat, "SEND", (double) sending / TURNS);
      report(world, heat, "RECEIVE", (double) receiving / TURNS);
    }
    if (!player.finish()) {
      throw new IllegalStateException("Wrong data arrived in " + heat);
    }
  }

  private static long allocatedSince(long before) {
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  private static void report(Communicator world, String heat, String name, double bytes) {
    Race.report(world, heat, name, List.of(bytes));
  }
}
