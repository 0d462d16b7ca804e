package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times what is left of a 16 MB reduction after its caller has been away. The caller sleeps in
 * place of computing, so the emissary has a free core even where each rank has only one.
 */
public final class Background {
  /** How long the caller is away, in times of the same round's blocking call. */
  public static final List<Integer> ABSENCES = List.of(1, 2, 4, 8);

  private static final int COUNT = 2 << 20;
  private static final int WARM_ROUNDS = 3;

  private final Communicator world;
  private final MpiBuffer<Double> buffer;
  private final Map<String, List<Double>> samples = new LinkedHashMap<>();

  private Background(Communicator world, MpiBuffer<Double> buffer) {
    this.world = world;
    this.buffer = buffer;
  }

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          try (MpiBuffer<Double> buffer = MpiType.DOUBLE.allocate(COUNT)) {
            new Background(world, buffer).run();
          }
        });
  }

  private void run() throws InterruptedException {
    for (int round = -WARM_ROUNDS; round < Integer.getInteger("rounds", 21); round++) {
      if (round == 0) {
        samples.clear();
      }
      prepare();
      long start = System.nanoTime();
      world.allReduceInPlace(buffer, Op.sum());
      long blocking = finish("BLOCKING", System.nanoTime() - start);
      for (int absence : ABSENCES) {
        overlap("BACKGROUND" + absence, true, absence * blocking);
      }
      overlap("UNATTENDED", false, ABSENCES.getLast() * blocking);
    }
    samples.forEach((name, nanos) -> Race.report(world, "reduction", name, nanos));
  }

  private void overlap(String name, boolean inBackground, long nanos) throws InterruptedException {
    prepare();
    long start = System.nanoTime();
    Request<?> request = world.allReduceInPlaceAsync(buffer, Op.sum());
    if (inBackground) {
      request.inBackground();
    }
    long starting = System.nanoTime() - start;
    Thread.sleep(Duration.ofNanos(nanos));
    long back = System.nanoTime();
    request.await();
    finish(name, System.nanoTime() - back);
    note(name + "-START", starting);
  }

  private void prepare() {
    buffer.set(COUNT - 1, 1.0);
    world.barrier();
  }

  private long finish(String name, long nanos) {
    if (buffer.get(COUNT - 1) != world.size()) {
      throw new IllegalStateException(name + " gave a wrong sum");
    }
    return note(name, nanos);
  }

  /** Keeps and returns the slowest rank's time. */
  private long note(String name, long nanos) {
    long slowest = world.allReduce(MpiType.LONG, nanos, Op.max());
    samples.computeIfAbsent(name, _ -> new ArrayList<>()).add((double) slowest);
    return slowest;
  }
}
