package dev.mpirecords.benchmarks.rank;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.ParticleMpi;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongToDoubleFunction;

/** Races ways to compute on a buffer against the same arithmetic on a {@code double[]}. */
public final class Kernels {
  public static final int COUNT = 10_000;

  private static final double STEP = 0.01;
  private static final int DOUBLES_EACH = 8;

  /** One pass over the data, a number that it changes, and that number after so many passes. */
  private static final class Kernel implements Contender {
    final Runnable pass;
    private final DoubleSupplier result;
    private final LongToDoubleFunction expected;
    private long passes;

    Kernel(Runnable pass, DoubleSupplier result, LongToDoubleFunction expected) {
      this.pass = pass;
      this.result = result;
      this.expected = expected;
    }

    @Override
    public void run(int turns) {
      for (int turn = 0; turn < turns; turn++, passes++) {
        pass.run();
      }
    }

    @Override
    public boolean finish() {
      return result.getAsDouble() == expected.applyAsDouble(passes);
    }
  }

  private Kernels() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          race(world, "springs", springs());
          race(world, "axpy", axpy());
        });
  }

  private static void race(Communicator world, String heat, Map<String, Kernel> kernels)
      throws Exception {
    Race race = new Race(world, heat, 300);
    kernels.forEach(race::add);
    race.run();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    kernels.forEach(
        (name, kernel) -> {
          long before = threads.getCurrentThreadAllocatedBytes();
          kernel.pass.run();
          double bytes = (double) (threads.getCurrentThreadAllocatedBytes() - before);
          Race.report(world, heat, name + "-GARBAGE", List.of(bytes / COUNT));
        });
  }

  /** Three steps of each particle on a spring, which are 54 reads and writes of its fields. */
  private static Map<String, Kernel> springs() {
    double[] data = new double[COUNT * DOUBLES_EACH];
    Arrays.fill(data, 1);
    Map<String, Kernel> kernels = new LinkedHashMap<>();
    kernels.put(
        "ARRAY",
        new Kernel(
            () -> advance(data),
            () -> data[data.length - DOUBLES_EACH + 1],
            Kernels::positionAfter));
    kernels.put("CURSOR", onParticles(Kernels::advanceByCursor));
    kernels.put("VIEW", onParticles(Kernels::advanceByViews));
    return kernels;
  }

  private static Kernel onParticles(Consumer<MpiBuffer<Particle>> pass) {
    MpiBuffer<Particle> particles = ParticleMpi.TYPE.allocate(COUNT);
    Vec3 ones = new Vec3(1, 1, 1);
    for (int i = 0; i < COUNT; i++) {
      particles.set(i, new Particle(i, ones, ones, 1, (byte) 0));
    }
    return new Kernel(
        () -> pass.accept(particles),
        () -> particles.get(COUNT - 1).position().x(),
        Kernels::positionAfter);
  }

  private static double positionAfter(long passes) {
    double position = 1;
    double velocity = 1;
    for (long step = 0; step < 3 * passes; step++) {
      velocity -= STEP * position;
      position += STEP * velocity;
    }
    return position;
  }

  private static void advance(double[] data) {
    for (int at = 0; at < data.length; at += DOUBLES_EACH) {
      step(data, at);
      step(data, at);
      step(data, at);
    }
  }

  private static void advanceByCursor(MpiBuffer<Particle> particles) {
    ParticleMpi.Cursor p = ParticleMpi.cursor(particles);
    for (long i = 0; i < particles.count(); i++) {
      p.load(i);
      step(p);
      step(p);
      step(p);
      p.store();
    }
  }

  private static void advanceByViews(MpiBuffer<Particle> particles) {
    for (long i = 0; i < particles.count(); i++) {
      ParticleMpi.View p = ParticleMpi.view(particles, i);
      step(p);
      step(p);
      step(p);
    }
  }

  private static void step(double[] data, int at) {
    data[at + 4] -= STEP * data[at + 1];
    data[at + 5] -= STEP * data[at + 2];
    data[at + 6] -= STEP * data[at + 3];
    data[at + 1] += STEP * data[at + 4];
    data[at + 2] += STEP * data[at + 5];
    data[at + 3] += STEP * data[at + 6];
  }

  private static void step(ParticleMpi.Cursor p) {
    p.velocity.x -= STEP * p.position.x;
    p.velocity.y -= STEP * p.position.y;
    p.velocity.z -= STEP * p.position.z;
    p.position.x += STEP * p.velocity.x;
    p.position.y += STEP * p.velocity.y;
    p.position.z += STEP * p.velocity.z;
  }

  private static void step(ParticleMpi.View p) {
    p.velocity().x(p.velocity().x() - STEP * p.position().x());
    p.velocity().y(p.velocity().y() - STEP * p.position().y());
    p.velocity().z(p.velocity().z() - STEP * p.position().z());
    p.position().x(p.position().x() + STEP * p.velocity().x());
    p.position().y(p.position().y() + STEP * p.velocity().y());
    p.position().z(p.position().z() + STEP * p.velocity().z());
  }

  /** Adds half of x to y, which starts at 0 while x is 2. */
  private static Map<String, Kernel> axpy() {
    double[] x = new double[COUNT];
    double[] y = new double[COUNT];
    Arrays.fill(x, 2);
    MpiBuffer<Double> xs = MpiType.DOUBLE.allocate(COUNT);
    MpiBuffer.of(x).copyTo(xs);
    MpiBuffer<Double> unboxed = MpiType.DOUBLE.allocate(COUNT);
    MpiBuffer<Double> boxed = MpiType.DOUBLE.allocate(COUNT);
    LongToDoubleFunction sum = passes -> (double) passes;
    Map<String, Kernel> kernels = new LinkedHashMap<>();
    kernels.put("ARRAY", new Kernel(() -> axpy(0.5, x, y), () -> y[COUNT - 1], sum));
    kernels.put(
        "UNBOXED", new Kernel(() -> axpy(0.5, xs, unboxed), () -> unboxed.get(COUNT - 1), sum));
    kernels.put(
        "BOXED", new Kernel(() -> boxedAxpy(0.5, xs, boxed), () -> boxed.get(COUNT - 1), sum));
    return kernels;
  }

  private static void axpy(double a, double[] x, double[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] += a * x[i];
    }
  }

  private static void axpy(double a, MpiBuffer<Double> x, MpiBuffer<Double> y) {
    for (long i = 0; i < y.count(); i++) {
      y.setDouble(i, y.getDouble(i) + a * x.getDouble(i));
    }
  }

  private static void boxedAxpy(double a, MpiBuffer<Double> x, MpiBuffer<Double> y) {
    for (long i = 0; i < y.count(); i++) {
      y.set(i, y.get(i) + a * x.get(i));
    }
  }
}
