package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Times {@code redistribute} against C, and what {@code map} adds to its tasks, on two ranks. */
public final class Patterns {
  public static final List<Integer> PARTICLES = List.of(1_000_000, 10_000_000);

  /** Tasks, and the microseconds that each computes. */
  public record Job(int tasks, int micros) {
    public String heat() {
      return tasks + "x" + micros;
    }
  }

  public static final List<Job> JOBS =
      List.of(new Job(100_000, 0), new Job(1_000_000, 0), new Job(4000, 100), new Job(400, 1000));

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long KIND = 60;
  private static final long STRIDE = 64;

  /** All contenders move the same particles. A {@code kind} of 0 marks those that leave. */
  private static final class Mover implements Contender {
    private final Communicator world;
    private final GrowableBuffer<Particle> particles;
    private final @Nullable MethodHandle inC;
    private final long count;
    private final Random random = new Random(1);
    private final List<Double> garbage = new ArrayList<>();
    private boolean right = true;

    Mover(Communicator world, GrowableBuffer<Particle> particles, @Nullable String function) {
      this.world = world;
      this.particles = particles;
      inC = function == null ? null : NativeCode.test(function, ADDRESS, JAVA_INT);
      count = particles.count();
    }

    @Override
    public void prepare() {
      MemorySegment memory = particles.buffer().segment();
      for (long i = 0; i < count; i++) {
        memory.set(JAVA_BYTE, i * STRIDE + KIND, (byte) random.nextInt(10));
      }
    }

    @Override
    public void run(int turns) {
      for (int turn = 0; turn < turns; turn++) {
        MemorySegment memory = particles.buffer().segment();
        right &= inC == null ? redistribute(memory) : NativeCode.passes(inC, memory, (int) count);
      }
    }

    private boolean redistribute(MemorySegment memory) {
      int rank = world.rank();
      long before = THREADS.getCurrentThreadAllocatedBytes();
      Distributed.redistribute(
          world, particles, i -> memory.get(JAVA_BYTE, i * STRIDE + KIND) == 0 ? 1 - rank : rank);
      garbage.add((double) (THREADS.getCurrentThreadAllocatedBytes() - before));
      return particles.count() == count;
    }

    @Override
    public boolean finish() {
      long ids = 0;
      for (long i = 0; i < count; i++) {
        ids += particles.get(i).id();
      }
      return world.allReduce(MpiType.LONG, ids, Op.sum()) == count * (2 * count - 1) && right;
    }
  }

  private Patterns() {}

  private static int rounds() {
    return Integer.getInteger("rounds") / 2;
  }

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          for (int count : PARTICLES) {
            migrate(world, count);
          }
          for (Job job : JOBS) {
            Race.report(world, job.heat(), "OVERHEAD", overheads(world, job));
          }
        });
  }

  private static void migrate(Communicator world, int count) throws Exception {
    try (GrowableBuffer<Particle> particles = MpiType.of(Particle.class).growable()) {
      particles.reserve(count);
      for (int i = 0; i < count; i++) {
        particles.add(Particle.numbered(world.rank() * count + i));
      }
      Mover ours = new Mover(world, particles, null);
      new Race(world, count, 0)
          .add("C", new Mover(world, particles, "migrate_by_packing"))
          .add("IN_PLACE", new Mover(world, particles, "migrate_in_place"))
          .add("OURS", ours)
          .runSingleTurns(count == PARTICLES.getFirst() ? 10 : 1, rounds());
      Race.report(world, String.valueOf(count), "GARBAGE", ours.garbage);
    }
  }

  /** The time of both ranks for a task, less what the task takes when each rank runs a half. */
  private static List<Double> overheads(Communicator world, Job job) {
    List<Integer> inputs = IntStream.range(0, job.tasks).boxed().toList();
    List<Double> overheads = new ArrayList<>();
    for (int round = -1; round < rounds() / 2; round++) {
      world.barrier();
      long start = System.nanoTime();
      inputs.subList(0, job.tasks / 2).forEach(input -> compute(input, job.micros));
      world.barrier();
      long middle = System.nanoTime();
      List<Integer> results =
          Distributed.map(world, MpiType.INT, MpiType.INT, inputs, i -> compute(i, job.micros), 0);
      long end = System.nanoTime();
      if (world.rank() == 0 && !results.equals(inputs)) {
        throw new IllegalStateException("map gave wrong results");
      }
      if (round >= 0) {
        overheads.add(2.0 * ((end - middle) - (middle - start)) / job.tasks);
      }
    }
    return overheads;
  }

  /** Counts the thread's own time, so that what another thread takes from its core shows. */
  private static int compute(int input, int micros) {
    if (micros > 0) {
      long end = THREADS.getCurrentThreadCpuTime() + 1000L * micros;
      while (THREADS.getCurrentThreadCpuTime() < end) {
        Thread.onSpinWait();
      }
    }
    return input;
  }
}
