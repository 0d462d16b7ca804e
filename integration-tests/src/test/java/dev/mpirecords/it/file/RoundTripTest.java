package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.PARTICLE;
import static dev.mpirecords.it.file.Parts.bufferOf;
import static dev.mpirecords.it.file.Parts.drain;
import static dev.mpirecords.it.file.Parts.evenShare;
import static dev.mpirecords.it.file.Parts.namesIn;
import static dev.mpirecords.it.file.Parts.once;
import static dev.mpirecords.it.file.Parts.particles;
import static dev.mpirecords.it.file.Parts.unevenShare;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.WireMode;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.RawFile;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.file.format.EntryNote;
import dev.mpirecords.internal.file.format.EntryNote.Form;
import dev.mpirecords.internal.file.format.ZipDirectory;
import dev.mpirecords.internal.file.format.ZipMember;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("per-library")
class RoundTripTest {
  @MpiSerializable
  record Note(String text, List<Integer> marks) {}

  @MpiSerializable
  record Nothing() {}

  private static final MpiType<Note> NOTE = MpiType.of(Note.class);

  @TempDir Path folder;

  private static List<Note> notes(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Note("né " + i, Collections.nCopies(i % 4, i)))
        .toList();
  }

  private static void writeAll(Communicator ranks, Path stem, int count) {
    List<Particle> mine = unevenShare(ranks, particles(count));
    MpiBuffer<Particle> buffer = bufferOf(ranks, PARTICLE, mine);
    Npy.write(ranks, Path.of(stem + ".npy"), buffer);
    RawFile.write(ranks, Path.of(stem + ".bin"), buffer);
    Checkpoint.write(
        ranks,
        Path.of(stem + ".npz"),
        out -> {
          out.value("step", MpiType.LONG, 7L + ranks.rank());
          out.value("title", NOTE, ranks.rank() == 0 ? notes(4).getLast() : null);
          out.buffer("buffer", buffer);
          out.list("list", PARTICLE, mine);
          out.list("nötes/all", NOTE, unevenShare(ranks, notes(count)));
        });
  }

  private static void readAll(Communicator ranks, Path stem, int count) {
    List<Particle> mine = evenShare(ranks, particles(count));
    assertThat(drain(Npy.read(ranks, Path.of(stem + ".npy"), PARTICLE))).isEqualTo(mine);
    assertThat(drain(RawFile.read(ranks, Path.of(stem + ".bin"), PARTICLE))).isEqualTo(mine);
    List<String> names =
        Checkpoint.read(
            ranks,
            Path.of(stem + ".npz"),
            in -> {
              assertThat(in.list("nötes/all", NOTE)).isEqualTo(evenShare(ranks, notes(count)));
              assertThat(in.shape("nötes/all")).containsExactly(count);
              assertThat(in.list("buffer", PARTICLE)).isEqualTo(mine);
              assertThat(drain(in.buffer("list", PARTICLE))).isEqualTo(mine);
              assertThat(in.value("title", NOTE)).isEqualTo(notes(4).getLast());
              assertThat(in.shape("title")).isEmpty();
              assertThat(in.value("step", MpiType.LONG)).isEqualTo(7);
              return in.names();
            });
    assertThat(names).containsExactly("step", "title", "buffer", "list", "nötes/all");
  }

  @MpiTest(ranks = 4)
  @Tag("transport")
  void whatSomeRanksWriteAnyOthersReadAndTheBytesAreTheSame(Communicator world) throws Exception {
    try (Communicator split = world.split(world.rank() == 0 ? 0 : 1, 0);
        Communicator some = split.duplicate(WireMode.BYTES)) {
      for (int count : new int[] {0, 2, 1000}) {
        Path byAll = folder.resolve("all" + count);
        Path bySome = folder.resolve(some.size() + "-" + count);
        writeAll(world, byAll, count);
        writeAll(some, bySome, count);
        readAll(some, byAll, count);
        for (String ending : List.of(".npy", ".bin", ".npz")) {
          assertThat(Path.of(bySome + ending)).hasSameBinaryContentAs(Path.of(byAll + ending));
        }
      }
    }
    readAll(world, folder.resolve("1-2"), 2);
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void partsLargerThanTheScratchArriveWhole(Communicator world) {
    writeAll(world, folder.resolve("large"), 140_001);
    readAll(world, folder.resolve("large"), 140_001);
  }

  @MpiTest(ranks = 2)
  void aShorterFileLeavesNothingOfTheLongerAndNoHandle(Communicator world) throws Exception {
    writeAll(world, folder.resolve("a"), 100);
    readAll(world, folder.resolve("a"), 100);
    int handles = OwnedHandle.liveCount();
    writeAll(world, folder.resolve("a"), 3);
    readAll(world, folder.resolve("a"), 3);

    assertThat(folder.resolve("a.bin")).hasSize(3 * 64);
    assertThat(namesIn(folder)).containsExactly("a.bin", "a.npy", "a.npz");
    assertThat(OwnedHandle.liveCount()).isLessThanOrEqualTo(handles);
  }

  @MpiTest(ranks = 2)
  void awkwardPathsWork(Communicator world) throws Exception {
    Path deep = Files.createDirectories(folder.resolve("d".repeat(200)).resolve("e".repeat(200)));
    for (Path stem :
        List.of(
            folder.resolve("run 12:30"),
            folder.resolve("ufs:x"),
            folder.resolve("n".repeat(251)),
            folder.resolve("p".repeat(199 - folder.toString().length() - 35)),
            deep.resolve("it's %s"),
            Path.of("").toAbsolutePath().relativize(folder.resolve("relative")))) {
      writeAll(world, stem, 5);
      readAll(world, stem, 5);
    }
    assertThat(namesIn(deep)).containsExactly("it's %s.bin", "it's %s.npy", "it's %s.npz");
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void aWriteKeepsALinkAndThePermissions(Communicator world) throws Exception {
    Path real = folder.resolve("real");
    Path link = folder.resolve("link");
    once(
        world,
        () -> {
          Files.setPosixFilePermissions(
              Files.createFile(real), PosixFilePermissions.fromString("rw-r-----"));
          Files.createSymbolicLink(link, real.getFileName());
        });

    RawFile.write(world, link, MpiBuffer.of(new boolean[] {true, false}));

    assertThat(link).isSymbolicLink();
    assertThat(real).hasBinaryContent(new byte[] {1, 0, 1, 0});
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @MpiTest(ranks = 2)
  void virtualThreadsUseFilesSideBySide(Communicator world) throws Exception {
    try (Communicator other = world.duplicate();
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var first = threads.submit(() -> writeAll(world, folder.resolve("a"), 50));
      var second = threads.submit(() -> writeAll(other, folder.resolve("b"), 60));
      first.get();
      second.get();
      threads.submit(() -> readAll(world, folder.resolve("b"), 60)).get();
    }
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void nullsAndRecordsWithNoFieldsComeBack(Communicator world) {
    Path path = folder.resolve("odd.npz");
    MpiType<Nothing> nothing = MpiType.of(Nothing.class);
    Checkpoint.write(
        world,
        path,
        out -> {
          out.value("none", MpiType.STRING.nullable(), null);
          out.list("some", MpiType.INT.nullable(), Arrays.asList(null, world.rank()));
          out.list("empty", nothing, List.of(new Nothing()));
          out.list("full", PARTICLE, particles(1));
        });

    Checkpoint.read(
        world,
        path,
        in -> {
          assertThat(in.value("none", MpiType.STRING.nullable())).isNull();
          assertThat(in.list("some", MpiType.INT.nullable())).containsExactly(null, world.rank());
          assertThat(in.list("empty", nothing)).containsExactly(new Nothing());
          assertThat(drain(in.buffer("full", nothing))).containsExactly(new Nothing());
          return null;
        });
  }

  @MpiTest(ranks = 1)
  @Tag("once")
  @Tag("c")
  void rawFilesAreWhatCWritesAndReads() throws Exception {
    Path program =
        NativeCompiler.c(
            NativeCompiler.source(
                "raw.c",
                """
                #include <stdio.h>
                typedef struct { int id; double p[3], v[3]; float mass; signed char kind; } P;
                int main(int n, char **arg) {
                  FILE *in = fopen(arg[1], "rb"), *out = fopen(arg[2], "wb");
                  fputs("abc", out);
                  for (P p; fread(&p, sizeof p, 1, in) == 1;)
                    if (p.id % 2 && p.kind == p.id && p.v[2] == -p.id - 3) fwrite(&p, sizeof p, 1, out);
                  return fclose(out);
                }
                """));
    Path ours = folder.resolve("ours");
    Path theirs = folder.resolve("theirs");

    RawFile.write(Mpi.self(), ours, bufferOf(Mpi.self(), PARTICLE, particles(4)));
    Outcome.of(program.toString(), ours.toString(), theirs.toString()).assertSuccess();

    assertThat(drain(RawFile.read(Mpi.self(), theirs, PARTICLE, 3)))
        .containsExactly(Particle.numbered(1), Particle.numbered(3));
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void anInterruptWaitsUntilTheFileIsDone(Communicator world) throws Exception {
    Path path = folder.resolve("grid.npy");
    Region column = Region.of(new long[] {2, 2}, new long[] {0, world.rank()}, new long[] {2, 1});
    int[] cells = {world.rank(), 2 + world.rank()};
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Runnable trips =
          () -> {
            Thread.currentThread().interrupt();
            for (int trip = 0; trip < 20; trip++) {
              int[] found = new int[2];
              Npy.write(world, path, MpiBuffer.of(cells), column);
              Npy.read(world, path, MpiBuffer.of(found), column);
              assertThat(found).isEqualTo(cells);
            }
            assertThat(Thread.interrupted()).isTrue();
          };
      threads.submit(trips).get();
      trips.run();
    }
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void namesThatTheLocaleCannotSpellWork(Communicator world) throws Exception {
    // Neither ASCII nor UTF-8 has these bytes. A link or a listing can lead to them.
    Path place = Files.createDirectories(Path.of(URI.create(folder.toUri() + "gr%F6%DFe")));
    Path path = Path.of(URI.create(place.toUri() + "%E4.bin"));

    RawFile.write(world, path, MpiBuffer.of(new byte[] {(byte) world.rank()}));

    assertThat(Files.readAllBytes(path)).containsExactly(0, 1);
    assertThat(drain(RawFile.read(world, path, MpiType.BYTE))).containsExactly((byte) world.rank());
    assertThat(namesIn(place)).hasSize(1);
  }

  @Test
  @Tag("once")
  void javaOpensAnArchiveWithTheLongestNameAndSchema() throws Exception {
    String name = "\uD835\uDC65".repeat(1000) + ".offsets.npy";
    EntryNote note = EntryNote.of(Form.RECORDS, Collections.nCopies(10_000, "value.A: 0"));
    ZipMember member = ZipMember.stored(name, note.comment(), 0, 0, 0);
    Path path = Files.write(folder.resolve("long.npz"), member.localHeader());
    Files.write(
        path, ZipDirectory.write(List.of(member), Files.size(path)), StandardOpenOption.APPEND);

    try (ZipFile zip = new ZipFile(path.toFile())) {
      assertThat(zip.getEntry(name).getComment()).isEqualTo(note.comment());
    }
  }
}
