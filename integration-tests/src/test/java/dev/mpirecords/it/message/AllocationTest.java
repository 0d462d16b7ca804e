package dev.mpirecords.it.message;

import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;

/** Rank 0 counts the heap bytes of its sends, and rank 1 those of its receives. */
@Tag("per-library")
class AllocationTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);
  private static final int WARM_UP = 50_000;
  private static final int TURNS = 20_000;

  /** Keeps the compiler from removing an allocation. */
  static volatile Object kept;

  @MpiTest(ranks = 2, jvmArgs = OPTIMIZED)
  void aWarmSendAllocatesNothingAndAWarmReceiveOnlyTheRecord(Communicator world) {
    assertValueCosts(world, PARTICLE, () -> Particle.numbered(3));
  }

  @MpiTest(ranks = 2, jvmArgs = OPTIMIZED)
  void aWarmSendAllocatesNothingAndAWarmReceiveOnlyTheList(Communicator world) {
    assertValueCosts(
        world,
        PARTICLE.list(),
        () -> {
          List<Particle> particles = new ArrayList<>(10);
          for (int i = 0; i < 10; i++) {
            particles.add(Particle.numbered(i));
          }
          return particles;
        });
  }

  @MpiTest(ranks = 2, jvmArgs = OPTIMIZED)
  void aWarmBufferTravelsWithNoAllocation(Communicator world) {
    try (MpiBuffer<Particle> buffer = PARTICLE.allocate(10)) {
      assertCosts(world, () -> world.send(buffer, 1, 0), () -> world.receive(buffer, 0, 0), 0);
    }
  }

  @MpiTest(ranks = 2, jvmArgs = OPTIMIZED)
  void aWarmReceiveIntoAnArrayAllocatesNothing(Communicator world) {
    MpiType<double[]> type = MpiType.of(double[].class);
    double[] values = new double[10];
    assertCosts(
        world,
        () -> world.send(type, values, 1, 0),
        () -> world.receiveInto(type, values, 0, 0),
        0);
  }

  private static <T> void assertValueCosts(Communicator world, MpiType<T> type, Supplier<T> make) {
    T value = make.get();
    long result = bytesPerCall(() -> kept = make.get());
    assertThat(result).isPositive();
    assertCosts(
        world, () -> world.send(type, value, 1, 0), () -> kept = world.receive(type, 0, 0), result);
  }

  private static void assertCosts(
      Communicator world, Runnable send, Runnable receive, long resultBytes) {
    assertThat(world.size()).isEqualTo(2);
    boolean sends = world.rank() == 0;
    assertThat(bytesPerCall(sends ? send : receive)).isEqualTo(sends ? 0 : resultBytes);
  }

  /** The mean of a long run of warm calls, rounded down: the compiler's own steps cost a little. */
  private static long bytesPerCall(Runnable call) {
    totalBytes(call, WARM_UP);
    return totalBytes(call, TURNS) / TURNS;
  }

  private static long totalBytes(Runnable call, int turns) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int turn = 0; turn < turns; turn++) {
      call.run();
    }
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }
}
