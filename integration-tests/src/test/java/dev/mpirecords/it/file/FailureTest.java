package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.PARTICLE;
import static dev.mpirecords.it.file.Parts.namesIn;
import static dev.mpirecords.it.file.Parts.particles;
import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.RawFile;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong on one rank is thrown on all, and leaves the old checkpoint as it was. */
@Tag("once")
class FailureTest {
  @TempDir Path folder;

  private Path path;
  private Communicator world;

  @BeforeEach
  void writeTheOldCheckpoint(Communicator world) {
    this.world = world;
    path = folder.resolve("state.npz");
    Checkpoint.write(
        world,
        path,
        out -> {
          out.value("step", MpiType.INT, 1);
          out.list("particles", PARTICLE, particles(2));
          out.list("words", MpiType.STRING, List.of("a"));
        });
  }

  private AbstractThrowableAssert<?, Throwable> assertWriteFails(Consumer<Checkpoint.Writer> body)
      throws Exception {
    byte[] before = Files.readAllBytes(path);
    var failure = assertAllFail(world, () -> Checkpoint.write(world, path, body));
    assertThat(path).hasBinaryContent(before);
    assertThat(namesIn(folder)).containsExactly("state.npz");
    world.barrier();
    return failure.hasMessageContaining(path.toString());
  }

  private void failOn(int rank) {
    if (world.rank() == rank) {
      throw new IllegalStateException("boom");
    }
  }

  @MpiTest(ranks = 3)
  void aBodyThatThrowsOnOneRankThrowsOnAll() throws Exception {
    for (int place = 0; place < 3; place++) {
      int before = place;
      assertWriteFails(
              out -> {
                for (int entry = 0; entry < 3; entry++) {
                  if (entry == before) {
                    failOn(2 - before);
                  }
                  if (entry < 2) {
                    out.value("v" + entry, MpiType.INT, entry);
                  }
                }
              })
          .isInstanceOf(MpiFileException.class)
          .hasMessageContainingAll("on rank " + (2 - before), "IllegalStateException: boom")
          .cause()
          .hasMessage("boom")
          .hasStackTraceContaining("failOn");
    }
  }

  @MpiTest(ranks = 3)
  void aFailedReadClosesTheBuffersThatItMade() {
    List<MpiBuffer<Particle>> made = new ArrayList<>();

    assertAllFail(
            world,
            () ->
                Checkpoint.read(
                    world,
                    path,
                    in -> {
                      made.add(in.buffer("particles", PARTICLE));
                      failOn(1);
                      return in.value("step", MpiType.INT);
                    }))
        .hasMessageContaining("boom");

    assertThatThrownBy(() -> made.getFirst().get(0)).hasMessageContaining("closed");
  }

  @MpiTest(ranks = 3)
  void aBadEntryFailsTheCheckpointEvenIfTheBodyCatchesIt() throws Exception {
    List<Particle> mine =
        Arrays.asList(Particle.numbered(0), world.rank() == 2 ? null : Particle.numbered(1));

    assertWriteFails(
            out -> {
              assertThatThrownBy(() -> out.list("particles", PARTICLE, mine));
              out.value("step", MpiType.INT, 2);
            })
        .hasMessageContainingAll("\"particles\"", "on rank 2", "element 1", "null");
  }

  @MpiTest(ranks = 3)
  void ranksThatDisagreeAreTold() throws Exception {
    boolean odd = world.rank() == 1;

    assertWriteFails(out -> out.value(odd ? "Aa" : "BB", MpiType.INT, 1))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContainingAll("\"Aa\"", "\"BB\"", "rank 1");
    assertWriteFails(
            out -> {
              if (odd) {
                out.value("extra", MpiType.INT, 1);
              }
            })
        .hasMessageContainingAll("\"extra\"", "same entries");
    assertWriteFails(
            out -> out.buffer("b", odd ? MpiBuffer.of(new int[1]) : MpiBuffer.of(new float[1])))
        .hasMessageContainingAll("buffer of int", "buffer of float");
    assertAllFail(
            world,
            () -> Npy.write(world, folder.resolve("f" + world.rank()), MpiBuffer.of(new int[1])))
        .hasMessageContainingAll("f0", "f1", "same path");
  }

  @MpiTest(ranks = 3)
  void badArgumentsOnOneRankAreNamedOnAll() throws Exception {
    MpiBuffer<Integer> buffer = MpiType.INT.allocate(1);
    if (world.rank() == 1) {
      buffer.close();
    }
    assertWriteFails(out -> out.buffer("b", buffer))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContainingAll("on rank 1", "is closed");
    buffer.close();
    assertWriteFails(out -> out.list("l", MpiType.INT, world.rank() == 2 ? null : List.of()))
        .hasMessageContainingAll("on rank 2", "values");
    assertWriteFails(out -> out.value("a\0b", MpiType.INT, 1)).hasMessageContaining("no name");
    assertWriteFails(
            out -> {
              out.list("a", MpiType.STRING, List.of());
              out.value("a.offsets", MpiType.INT, 1);
            })
        .hasMessageContaining("is taken");
    assertAllFail(world, () -> Npy.read(world, world.rank() == 1 ? null : path, PARTICLE))
        .isInstanceOf(MpiUsageException.class);
    assertAllFail(world, () -> Npy.read(world, path, MpiType.STRING))
        .hasMessageContaining("needs a fixed-size type");
  }

  @MpiTest(ranks = 3)
  void aReaderGoesOnAfterAnEntryThatItCannotHave() {
    Checkpoint.Reader[] kept = {null};
    int step =
        Checkpoint.read(
            world,
            path,
            in -> {
              kept[0] = in;
              assertAllFail(world, () -> in.value("Step", MpiType.INT))
                  .hasMessageContainingAll(path.toString(), "\"Step\"", "[step, particles, words]");
              assertAllFail(world, () -> in.value("particles", PARTICLE))
                  .hasMessageContaining("shape (6,)");
              assertAllFail(world, () -> in.value("words", MpiType.STRING))
                  .hasMessageContaining("Read it with list");
              assertAllFail(world, () -> in.list("words", MpiType.INT))
                  .hasMessageContaining("value: string");
              return in.value("step", MpiType.INT);
            });

    assertThat(step).isEqualTo(1);
    assertThatThrownBy(() -> kept[0].value("step", MpiType.INT)).hasMessageContaining("is closed");
  }

  @MpiTest(ranks = 3)
  void aWrongPathIsNamedWithItsCause() {
    MpiBuffer<Integer> one = MpiBuffer.of(new int[1]);
    Path inNoFolder = folder.resolve("missing/a.npy");

    assertAllFail(world, () -> Npy.write(world, inNoFolder, one))
        .hasMessageContaining("the folder " + inNoFolder.getParent() + " does not exist");
    assertAllFail(world, () -> Npy.read(world, inNoFolder, PARTICLE))
        .hasMessageContaining("the folder " + inNoFolder.getParent() + " does not exist");
    assertAllFail(world, () -> Npy.read(world, folder.resolve("a.npy"), PARTICLE))
        .hasMessageContainingAll("a.npy", "the file does not exist");
    assertAllFail(world, () -> Npy.write(world, path.resolve("a.npy"), one))
        .hasMessageContaining(path + " is no folder");
    assertAllFail(world, () -> RawFile.read(world, folder, PARTICLE))
        .hasMessageContaining("is a folder");
    assertAllFail(world, () -> RawFile.write(world, folder, one))
        .hasMessageContaining("is a folder");
    assertAllFail(world, () -> Npy.read(world, path, PARTICLE))
        .hasMessageContaining("Checkpoint.read");
    assertAllFail(world, () -> RawFile.read(world, path, PARTICLE, Files.size(path) - 65))
        .hasMessageContainingAll("whole number", "64 bytes each");
  }

  @MpiTest(ranks = 3)
  void aFailureThatCannotBeSentAsItIsStillReachesAll() throws Exception {
    class Mute extends RuntimeException {
      private static final long serialVersionUID = 1;

      @Override
      public String getMessage() {
        throw new IllegalStateException();
      }
    }
    for (RuntimeException failure : List.of(new IllegalStateException("half \ud83d"), new Mute())) {
      assertWriteFails(
              out -> {
                if (world.rank() == 1) {
                  throw failure;
                }
                out.value("step", MpiType.INT, 2);
              })
          .isInstanceOf(MpiFileException.class)
          .hasMessageContainingAll("on rank 1", failure.getClass().getName());
    }
    assertWriteFails(out -> out.value("half \ud83d", MpiType.INT, 1))
        .hasMessageContaining("no name");
  }

  @MpiTest(ranks = 3)
  void aLoopOfLinksIsNamed() throws Exception {
    Path loop = folder.resolve("loop");
    Parts.once(world, () -> Files.createSymbolicLink(loop, loop));

    assertAllFail(world, () -> Npy.read(world, loop, PARTICLE))
        .hasMessageContaining("symbolic link");
  }
}
