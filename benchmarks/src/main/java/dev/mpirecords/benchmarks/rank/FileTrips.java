package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.Region;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Writes and reads 256 MB on each of two ranks, in the folder that the argument names. */
public final class FileTrips {
  private static final int BYTES = 256_000_000;
  private static final int ROWS = 8000;
  private static final int COLUMNS = BYTES / Double.BYTES / ROWS;
  private static final int ROUNDS = Integer.getInteger("rounds") / 2;
  private static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);
  private static final MethodHandle WRITE =
      NativeCode.test("write_file", ADDRESS, ADDRESS, JAVA_INT);
  private static final MethodHandle READ = NativeCode.test("read_file", ADDRESS, ADDRESS, JAVA_INT);
  private static final MethodHandle READ_NEW =
      NativeCode.test("read_file_to_new_memory", ADDRESS, JAVA_INT);

  private static final MethodHandle EVICT = NativeCode.test("evict", ADDRESS);

  /** What becomes of the file before each turn. */
  private enum Start {
    DELETED,
    ON_DISK,
    CACHED
  }

  private final class Trip implements Contender {
    private final Path file;
    private final Start start;
    private final BooleanSupplier work;
    private boolean right = true;

    Trip(Path file, Start start, BooleanSupplier work) {
      this.file = file;
      this.start = start;
      this.work = work;
    }

    Trip(Path file, Runnable write) {
      this(
          file,
          Start.DELETED,
          () -> {
            write.run();
            return true;
          });
    }

    @Override
    public void prepare() throws IOException {
      if (world.rank() == 0 && start == Start.DELETED) {
        Files.deleteIfExists(file);
      } else if (world.rank() == 0 && start == Start.ON_DISK) {
        right &= NativeCode.passes(EVICT, Arena.ofAuto().allocateFrom(file.toString()));
      }
    }

    @Override
    public void run(int turns) {
      for (int turn = 0; turn < turns; turn++) {
        right &= work.getAsBoolean();
      }
    }

    @Override
    public boolean finish() {
      return right;
    }
  }

  private final Communicator world;
  private final Path raw;
  private final Path npy;
  private final Path npz;
  private final Path gridNpz;
  private final MemorySegment rawName;
  private final MpiBuffer<Particle> particles = PARTICLE.allocate(BYTES / PARTICLE.extent());
  private final MpiBuffer<Double> cells = MpiType.DOUBLE.allocate((ROWS + 2L) * (COLUMNS + 2));

  /** Half of every row, so that half of all cells change ranks. */
  private final Region region;

  private FileTrips(Communicator world, Path folder) {
    this.world = world;
    raw = folder.resolve("c.bin");
    npy = folder.resolve("buffer.npy");
    npz = folder.resolve("buffer.npz");
    gridNpz = folder.resolve("grid.npz");
    rawName = Arena.ofAuto().allocateFrom(raw.toString());
    long[] start = {0, (long) world.rank() * COLUMNS};
    region =
        Region.of(new long[] {ROWS, 2 * COLUMNS}, start, new long[] {ROWS, COLUMNS}).withGhosts(1);
    for (int i = 0; i < particles.count(); i++) {
      particles.set(i, Particle.numbered(i + world.rank()));
    }
    for (long i = 0; i < cells.count(); i++) {
      cells.setDouble(i, (double) i + world.rank());
    }
  }

  public static void main(String[] arguments) {
    Mpi.run(world -> new FileTrips(world, Path.of(arguments[0])).race());
  }

  private void race() throws Exception {
    MemorySegment bytes = particles.segment();
    new Race(world, "write", 0)
        .add(
            "C",
            new Trip(raw, Start.DELETED, () -> NativeCode.passes(WRITE, rawName, bytes, BYTES)))
        .add("NPY", new Trip(npy, () -> Npy.write(world, npy, particles)))
        .add(
            "BUFFER",
            new Trip(npz, () -> Checkpoint.write(world, npz, out -> out.buffer("a", particles))))
        .add(
            "GRID",
            new Trip(
                gridNpz,
                () -> Checkpoint.write(world, gridNpz, out -> out.grid("a", cells, region))))
        .runSingleTurns(1, ROUNDS);
    for (Start start : List.of(Start.CACHED, Start.ON_DISK)) {
      new Race(world, "read-" + start, 0)
          .add("C", new Trip(raw, start, () -> NativeCode.passes(READ_NEW, rawName, BYTES)))
          .add("NPY", new Trip(npy, start, () -> isRight(Npy.read(world, npy, PARTICLE))))
          .add("BUFFER", new Trip(npz, start, this::readBuffer))
          .runSingleTurns(1, ROUNDS);
      new Race(world, "refill-" + start, 0)
          .add("C", new Trip(raw, start, () -> NativeCode.passes(READ, rawName, bytes, BYTES)))
          .add("GRID", new Trip(gridNpz, start, this::readGrid))
          .runSingleTurns(1, ROUNDS);
    }
    tidyUp();
  }

  private boolean isRight(MpiBuffer<Particle> read) {
    try (read) {
      long last = particles.count() - 1;
      return read.get(last).equals(particles.get(last));
    }
  }

  private boolean readBuffer() {
    return isRight(Checkpoint.read(world, npz, in -> in.buffer("a", PARTICLE)));
  }

  private boolean readGrid() {
    long last = cells.count() - COLUMNS - 4;
    cells.setDouble(last, 0);
    return Checkpoint.read(
        world,
        gridNpz,
        in -> {
          in.grid("a", cells, region);
          return (long) cells.getDouble(last) == last + world.rank();
        });
  }

  private void tidyUp() throws IOException {
    particles.close();
    cells.close();
    if (world.rank() == 0) {
      for (Path file : List.of(raw, npy, npz, gridNpz)) {
        Files.delete(file);
      }
    }
  }
}
