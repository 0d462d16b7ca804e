package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.bufferOf;
import static dev.mpirecords.it.file.Parts.drain;
import static dev.mpirecords.it.file.Parts.evenShare;
import static dev.mpirecords.it.file.Parts.once;
import static dev.mpirecords.it.file.Parts.unevenShare;
import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.Region;
import dev.mpirecords.it.file.RandomRecords.Sample;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** NumPy and Python's zipfile judge what we write, and write what we must read. */
@Tag("per-library")
@Tag("debian")
class NumpyTest {
  private static final RandomRecords RECORDS = new RandomRecords();

  @TempDir Path folder;

  @BeforeAll
  static void compile() throws Exception {
    if (!Mpi.isRunning()) {
      RECORDS.compile();
    }
  }

  private void python(Communicator world, String script) throws Exception {
    Path file = NativeCompiler.resource(NumpyTest.class, script);
    List<String> command =
        Program.python(file, folder.toString(), RECORDS.folder().toString()).command();
    once(world, () -> Outcome.of(new ProcessBuilder(command)).assertSuccess());
  }

  @MpiTest(ranks = 4)
  void randomRecordsGoToNumpyAndComeBackInEveryForm(Communicator world) throws Exception {
    List<Sample> samples = RECORDS.load();
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      List<Object> mine = unevenShare(world, sample.values());
      Npy.write(world, folder.resolve(i + ".npy"), bufferOf(world, sample.type(), mine));
    }
    Npy.write(
        world, folder.resolve("empty.npy"), bufferOf(world, samples.getFirst().type(), List.of()));
    Checkpoint.write(world, folder.resolve("nothing.npz"), _ -> {});
    Checkpoint.write(world, folder.resolve("ours.npz"), out -> writeEntries(world, samples, out));

    python(world, "judge.py");

    List<String> none = Checkpoint.read(world, folder.resolve("no-arrays.npz"), in -> in.names());
    assertThat(none).isEmpty();
    assertThat(drain(Npy.read(world, folder.resolve("no-rows.npy"), samples.getFirst().type())))
        .isEmpty();
    try (Communicator some = world.split(world.rank() == 3 ? 1 : 0, 0)) {
      for (int i = 0; i < samples.size(); i++) {
        Sample sample = samples.get(i);
        assertShare(
            some, sample, drain(Npy.read(some, folder.resolve(i + "-back.npy"), sample.type())));
      }
      for (String archive : List.of("stored.npz", "compressed.npz")) {
        int entries =
            Checkpoint.read(some, folder.resolve(archive), in -> readEntries(some, samples, in));
        assertThat(entries).isEqualTo(3 * samples.size());
      }
    }
  }

  private static void writeEntries(
      Communicator world, List<Sample> samples, Checkpoint.Writer out) {
    int rank = world.rank();
    Region column =
        Region.of(new long[] {2, 3}, new long[] {0, rank % 3}, new long[] {2, rank < 3 ? 1 : 0});
    for (int i = 0; i < samples.size(); i++) {
      MpiType<Object> type = samples.get(i).type();
      List<Object> all = samples.get(i).values();
      out.value("value " + i, type, all.getFirst());
      out.list("list " + i, type, unevenShare(world, all));
      List<Object> cells = rank < 3 ? List.of(all.get(rank), all.get(3 + rank)) : List.of();
      out.grid("grid " + i, bufferOf(world, type, cells), column);
    }
    out.list("wörter", MpiType.STRING, List.of("x".repeat(rank)));
  }

  private static int readEntries(Communicator ranks, List<Sample> samples, Checkpoint.Reader in) {
    boolean asList = false;
    for (String name : in.names()) {
      Sample sample = samples.get(Integer.parseInt(name.replaceAll("\\D", "")));
      asList = !asList;
      assertShare(
          ranks,
          sample,
          asList ? in.list(name, sample.type()) : drain(in.buffer(name, sample.type())));
    }
    return in.names().size();
  }

  /** By their encodings, since a record's equals does not look into arrays. */
  private static void assertShare(Communicator ranks, Sample sample, List<Object> found) {
    MpiType<List<Object>> lists = sample.type().list();
    assertThat(lists.encode(found))
        .as("%s", sample.type())
        .isEqualTo(lists.encode(evenShare(ranks, sample.values())));
  }

  @MpiSerializable
  record Named(@Length(6) String label, int n) {}

  @MpiTest(ranks = 1)
  @Tag("once")
  void numbersAreWidenedExactlyWhereNothingIsLost(Communicator world) throws Exception {
    Map<String, MpiType<?>> types =
        Map.ofEntries(
            Map.entry("b1", MpiType.BOOLEAN),
            Map.entry("i1", MpiType.BYTE),
            Map.entry("i2", MpiType.SHORT),
            Map.entry("i4", MpiType.INT),
            Map.entry("i8", MpiType.LONG),
            Map.entry("u1", MpiType.UNSIGNED_BYTE),
            Map.entry("u2", MpiType.UNSIGNED_SHORT),
            Map.entry("u4", MpiType.UNSIGNED_INT),
            Map.entry("u8", MpiType.UNSIGNED_LONG),
            Map.entry("f4", MpiType.FLOAT),
            Map.entry("f8", MpiType.DOUBLE),
            Map.entry("c8", MpiType.of(FloatComplex.class)),
            Map.entry("c16", MpiType.of(DoubleComplex.class)));
    python(world, "oddities.py");

    List<String> read = new ArrayList<>();
    Checkpoint.read(
        world,
        folder.resolve("numbers.npz"),
        in -> {
          for (String stored : in.names().stream().filter(name -> !name.contains(" ")).toList()) {
            types.forEach(
                (wanted, type) -> {
                  List<?> found;
                  try {
                    found = in.list(stored, type);
                  } catch (MpiFileException refusal) {
                    assertThat(refusal).hasMessageContaining("cannot hold every");
                    return;
                  }
                  read.add(stored + " " + wanted);
                  assertThat(found).as(read.getLast()).isEqualTo(in.list(read.getLast(), type));
                });
          }
          return null;
        });
    assertThat(new TreeSet<>(read))
        .containsExactlyElementsOf(Files.readAllLines(folder.resolve("lossless.txt")));

    MpiType<Named> named = MpiType.of(Named.class);
    Checkpoint.read(
        world,
        folder.resolve("text.npz"),
        in -> {
          assertThat(in.value("title", MpiType.STRING)).isEqualTo("Straße 𝑥");
          assertThat(in.list("words", MpiType.STRING)).containsExactly("a", "", "ñandú");
          assertThat(in.list("table", named)).containsExactly(new Named("größ", 4));
          assertAllFail(world, () -> in.list("too long", named))
              .hasMessageContainingAll("Named.label", "7 bytes");
          assertAllFail(world, () -> in.list("pickled", named))
              .hasMessageContaining("pickled Python");
          return null;
        });
  }
}
