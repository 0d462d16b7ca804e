package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.PARTICLE;
import static dev.mpirecords.it.file.Parts.bufferOf;
import static dev.mpirecords.it.file.Parts.drain;
import static dev.mpirecords.it.file.Parts.once;
import static dev.mpirecords.it.file.Parts.particles;
import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.Region;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class DamagedFileTest {
  private static final List<String> SNIPPETS =
      List.of(
          "",
          "(",
          "[",
          "{",
          ")",
          "]",
          ",",
          "'",
          "\\",
          "\\U",
          "-",
          "0",
          "99999999999",
          "9".repeat(30),
          "True",
          "()",
          "(0,)",
          "(4611686018427387904,4)",
          "('','|V0')",
          "[]",
          "O",
          "U",
          "f16",
          ">");

  @TempDir Path folder;

  /** Null for our own error, which must not stand for another exception. */
  private static <T> T attempt(Callable<T> read) throws Exception {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    try {
      return read.call();
    } catch (MpiFileException refusal) {
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        assertThat(cause).isInstanceOf(MpiException.class);
      }
      return null;
    } finally {
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(64 << 20);
    }
  }

  private static byte[] npy(String header, byte[] data) {
    byte[] text = header.getBytes(StandardCharsets.ISO_8859_1);
    return ByteBuffer.allocate(12 + text.length + data.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put("\u0093NUMPY\2\0".getBytes(StandardCharsets.ISO_8859_1))
        .putInt(text.length)
        .put(text)
        .put(data)
        .array();
  }

  private static byte[] deflated(byte[] member) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("a.npy"));
      zip.write(member);
    }
    return bytes.toByteArray();
  }

  @MpiTest(ranks = 1)
  void aMutatedHeaderGivesOurErrorOrAnArrayThatTheFileHolds(Communicator world) throws Exception {
    Path path = folder.resolve("a.npy");
    Npy.write(world, path, bufferOf(world, PARTICLE, particles(6)));
    byte[] good = Files.readAllBytes(path);
    byte[] data = Arrays.copyOfRange(good, good.length - 6 * 64, good.length);
    String header =
        new String(good, 10, good.length - 10 - data.length, StandardCharsets.US_ASCII)
            .strip()
            .replace("False, 'shape': (6,)", "True, 'shape': (2, 3)");
    Random random = new Random(1);
    int accepted = 0;
    for (int trial = 0; trial < 1500; trial++) {
      int at =
          trial % 2 == 0
              ? random.nextInt(header.length())
              : header.length() - random.nextInt(1, 20);
      String snippet = SNIPPETS.get(random.nextInt(SNIPPETS.size()));
      byte[] file =
          npy(
              new StringBuilder(header).replace(at, at + random.nextInt(3), snippet).toString(),
              data);
      if (trial % 10 == 0) {
        file[random.nextInt(12)] = (byte) random.nextInt();
      }
      Files.write(path, file);
      List<?> found = attempt(() -> drain(Npy.read(world, path, PARTICLE)));
      if (found != null) {
        assertThat(found).hasSizeLessThanOrEqualTo(6);
        accepted++;
      }
    }
    assertThat(accepted).isBetween(10, 500);
  }

  @MpiTest(ranks = 1)
  void headersThatClaimTooMuchAreRefusedAtOnce(Communicator world) throws Exception {
    Path path = folder.resolve("a.npy");
    String form = "{'descr': %s, 'fortran_order': False, 'shape': %s}";
    for (String header :
        List.of(
            form.formatted("'<f8'", "(1000000000000,)"),
            form.formatted("'<f8'", "(4294967296, 4294967296)"),
            form.formatted("'<f8'", "(" + "1,".repeat(100_000) + ")"),
            form.formatted("[('a', '<f8', (4294967296, 4294967296))]", "(1,)"),
            form.formatted("[('a', ".repeat(100_000), "(1,)"),
            form.formatted("'<f8'", "(1,)") + " ".repeat(2 << 20))) {
      Files.write(path, npy(header, new byte[8]));
      assertThat(attempt(() -> Npy.read(world, path, MpiType.DOUBLE))).isNull();
    }

    // The zip directory agrees with this header, and only the compressed bytes fall short.
    byte[] member = npy(form.formatted("'<f8'", "(500000000,)"), new byte[0]);
    ByteBuffer zip = ByteBuffer.wrap(deflated(member)).order(ByteOrder.LITTLE_ENDIAN);
    zip.putInt(zip.getInt(zip.limit() - 6) + 24, (int) (member.length + 4_000_000_000L));
    Files.write(path, zip.array());
    assertAllFail(world, () -> Checkpoint.read(world, path, in -> in.buffer("a", MpiType.DOUBLE)))
        .hasMessageContaining("compressed bytes give " + member.length + " bytes");
  }

  private static Region lineOf(Communicator world) {
    return Region.of(
        new long[] {2L * world.size()}, new long[] {2L * world.rank()}, new long[] {2});
  }

  private static byte[] checkpoint(Communicator world, Path path) throws Exception {
    Checkpoint.write(
        world,
        path,
        out -> {
          out.buffer("b", MpiBuffer.of(new int[] {1, 2, 3}));
          out.list("s", MpiType.STRING, List.of("needle"));
          out.grid("g", MpiBuffer.of(new long[] {5, 6}), lineOf(world));
        });
    return Files.readAllBytes(path);
  }

  private static List<Object> contents(Communicator world, Path path) {
    return Checkpoint.read(
        world,
        path,
        in -> {
          long[] cells = new long[2];
          in.grid("g", MpiBuffer.of(cells), lineOf(world));
          return List.of(
              drain(in.buffer("b", MpiType.INT)), in.list("s", MpiType.STRING), cells[0], cells[1]);
        });
  }

  @MpiTest(ranks = 1)
  void noChangedBitOrCutGivesOtherValues(Communicator world) throws Exception {
    Path path = folder.resolve("a.npz");
    byte[] good = checkpoint(world, path);
    List<Object> expected = List.of(List.of(1, 2, 3), List.of("needle"), 5L, 6L);
    assertThat(contents(world, path)).isEqualTo(expected);
    Random random = new Random(2);
    for (int at = 0; at < good.length; at++) {
      byte[] bad = good.clone();
      bad[at] ^= (byte) (1 << random.nextInt(8));
      Files.write(path, bad);
      assertThat(attempt(() -> contents(world, path))).as("byte %s", at).isIn(null, expected);
      if (at % 7 == 0) {
        Files.write(path, Arrays.copyOf(good, at));
        assertThat(attempt(() -> contents(world, path))).isNull();
      }
    }

    byte[] zip =
        deflated(npy("{'descr':'|i1','fortran_order':False,'shape':(2,)}", new byte[] {7, 8}));
    for (int at = 0; at < zip.length; at++) {
      byte[] bad = zip.clone();
      bad[at] ^= (byte) (1 << random.nextInt(8));
      Files.write(path, bad);
      Object found = attempt(() -> Checkpoint.read(world, path, in -> in.list("a", MpiType.INT)));
      assertThat(found).isIn(null, List.of(7, 8));
    }
  }

  @MpiTest(ranks = 3)
  void aChangedBitInOneRanksShareFailsOnAll(Communicator world) throws Exception {
    Path path = folder.resolve("a.npz");
    byte[] good = checkpoint(world, path);
    String text = new String(good, StandardCharsets.ISO_8859_1);
    for (String[] entryAndBytes :
        new String[][] {{"b", "\2\0\0\0\3"}, {"s", "needle"}, {"g", "\6\0\0\0\0\0\0\0P"}}) {
      byte[] bad = good.clone();
      bad[text.lastIndexOf(entryAndBytes[1])] ^= 1;
      once(world, () -> Files.write(path, bad));

      assertAllFail(world, () -> contents(world, path))
          .hasMessageContainingAll(path.toString(), "\"" + entryAndBytes[0] + "\"", "checksum");
    }
  }

  @MpiTest(ranks = 1)
  void itemsOfNoBytesCannotClaimMemory(Communicator world) throws Exception {
    Path path = folder.resolve("a.npz");
    for (String code : List.of("|S0", "<U0")) {
      String header = "{'descr':'%s','fortran_order':False,'shape':(50000000,)}".formatted(code);
      Files.write(path, deflated(npy(header, new byte[0])));

      assertAllFail(
              world, () -> Checkpoint.read(world, path, in -> in.list("a", MpiType.STRING).size()))
          .hasMessageContaining("items of no bytes");
    }
  }
}
