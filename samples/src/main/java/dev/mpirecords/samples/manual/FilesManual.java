package dev.mpirecords.samples.manual;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.RawFile;
import dev.mpirecords.file.Region;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;
import java.util.List;

/** The code that docs/files.md quotes. */
final class FilesManual {
  private FilesManual() {}

  @MpiSerializable
  record Star(long id, double mass) {}

  record State(long step, MpiBuffer<Star> stars, List<String> log) {}

  private static final MpiType<Star> STAR = MpiType.of(Star.class);

  static void save(Communicator world, long step, MpiBuffer<Star> stars, List<String> log) {
    Checkpoint.write(
        world,
        Path.of("state.npz"),
        out -> {
          out.value("step", MpiType.LONG, step);
          out.buffer("stars", stars);
          out.list("log", MpiType.STRING, log);
        });
  }

  static State restore(Communicator world) {
    State state =
        Checkpoint.read(
            world,
            Path.of("state.npz"),
            in ->
                new State(
                    in.value("step", MpiType.LONG),
                    in.buffer("stars", STAR),
                    in.list("log", MpiType.STRING)));
    return state;
  }

  static void grid(Communicator world, Path path, double[] field, long firstRow, long rows) {
    long[] shape = {1000, 800};
    Region mine = Region.of(shape, new long[] {firstRow, 0}, new long[] {rows, 800}).withGhosts(1);
    Checkpoint.write(world, path, out -> out.grid("phi", MpiBuffer.of(field), mine));
  }

  static void singleArrays(Communicator world, MpiBuffer<Star> stars) {
    Npy.write(world, Path.of("stars.npy"), stars);
    try (MpiBuffer<Star> share = Npy.read(world, Path.of("stars.npy"), STAR)) {
      RawFile.write(world, Path.of("stars.bin"), share);
    }
  }
}
