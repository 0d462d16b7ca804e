package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.PARTICLE;
import static dev.mpirecords.it.file.Parts.bufferOf;
import static dev.mpirecords.it.file.Parts.drain;
import static dev.mpirecords.it.file.Parts.evenShare;
import static dev.mpirecords.it.file.Parts.particles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.Region;
import dev.mpirecords.it.support.Cli;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The files under {@code stored} stand for users' files. Add to them, and never write them anew.
 */
@Tag("once")
class StoredFilesTest {
  enum Spin {
    UP,
    DOWN
  }

  @MpiSerializable
  record Site(Spin spin, @Length(4) String name, @Length(2) List<DoubleComplex> waves) {}

  @MpiSerializable
  record Run(String title, List<Integer> seeds) {}

  private static final MpiType<Site> SITE = MpiType.of(Site.class);
  private static final MpiType<Run> RUN = MpiType.of(Run.class);
  private static final List<Site> SITES =
      List.of(
          new Site(Spin.DOWN, "né", List.of(new DoubleComplex(1, -2), new DoubleComplex(0.5, 0))),
          new Site(Spin.UP, "abcd", List.of(new DoubleComplex(3, 4), new DoubleComplex(5, 6))));
  private static final List<Run> RUNS =
      List.of(new Run("first", List.of(1, 2)), new Run("名", List.of()), new Run("", List.of(3)));
  private static final Path NPY = NativeCompiler.resource(StoredFilesTest.class, "stored/1.npy");
  private static final Path NPZ = NativeCompiler.resource(StoredFilesTest.class, "stored/1.npz");

  @TempDir Path folder;

  private static Region row(Communicator world) {
    return Region.of(new long[] {2, 3}, new long[] {world.rank(), 0}, new long[] {1, 3});
  }

  private static float[] cells(Communicator world) {
    return new float[] {world.rank(), 0.25f, -world.rank() - 1};
  }

  @MpiTest
  void storedFilesOpenWhole(Communicator world) {
    assertThat(drain(Npy.read(world, NPY, PARTICLE))).isEqualTo(evenShare(world, particles(3)));
    float[] found = new float[3];
    List<Object> entries =
        Checkpoint.read(
            world,
            NPZ,
            in -> {
              in.grid("field", MpiBuffer.of(found), row(world));
              return List.of(
                  in.value("step", MpiType.LONG),
                  in.value("run", RUN),
                  drain(in.buffer("sites", SITE)),
                  in.list("runs", RUN));
            });
    assertThat(entries)
        .containsExactly(120L, RUNS.getFirst(), evenShare(world, SITES), evenShare(world, RUNS));
    assertThat(found).isEqualTo(cells(world));
  }

  @MpiTest
  void todaysFilesHaveTheSameBytes(Communicator world) {
    Npy.write(
        world, folder.resolve("1.npy"), bufferOf(world, PARTICLE, evenShare(world, particles(3))));
    Checkpoint.write(
        world,
        folder.resolve("1.npz"),
        out -> {
          out.value("step", MpiType.LONG, 120L);
          out.value("run", RUN, RUNS.getFirst());
          out.buffer("sites", bufferOf(world, SITE, evenShare(world, SITES)));
          out.list("runs", RUN, evenShare(world, RUNS));
          out.grid("field", MpiBuffer.of(cells(world)), row(world));
        });

    assertThat(folder.resolve("1.npy")).hasSameBinaryContentAs(NPY);
    assertThat(folder.resolve("1.npz")).hasSameBinaryContentAs(NPZ);
  }

  @Test
  void inspectListsEntriesShapesAndFields() {
    assertThat(Cli.run("inspect", NPZ.toString()).assertSuccess().lines())
        .containsSubsequence(
            "step: shape (), int64",
            "run: one value, encoded in 33 bytes",
            "  value.seeds[]: int32",
            "sites: shape (2,), record of 40 bytes",
            "  name: S4",
            "  waves: (2,) of complex128",
            "runs: a list of 3, encoded in 79 bytes",
            "field: shape (2, 3), float32",
            "5 entries. All checksums are right.");
    assertThat(Cli.run("inspect", NPY.toString()).assertSuccess().lines())
        .containsSubsequence(
            "array: shape (3,), record of 64 bytes",
            "  position: record of 24 bytes",
            "    x: float64");
  }

  @Test
  void inspectNamesADamagedEntry() throws Exception {
    byte[] bytes = Files.readAllBytes(NPZ);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("abcd")] ^= 1;

    Outcome outcome = Cli.run("inspect", Files.write(folder.resolve("a b.npz"), bytes).toString());

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.output())
        .contains("sites: BAD", "checksum", "field: shape", "a b.npz: 1 of its 5 entries");
  }
}
