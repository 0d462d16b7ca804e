package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.once;
import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
@Tag("all")
@Tag("debian")
class LargeFileTest {
  /** More than 2 GiB on each rank. */
  private static final long COUNT = (1L << 28) + 1000;

  private static final String JUDGE =
      """
      import sys, zipfile, numpy as np
      assert zipfile.ZipFile(sys.argv[1]).testzip() is None
      assert np.load(sys.argv[1])["after"] == 42
      with zipfile.ZipFile(sys.argv[1]).open("numbers.npy") as member:
          np.lib.format.read_magic(member)
          assert np.lib.format.read_array_header_1_0(member)[0] == (2 * int(sys.argv[2]),)
      """;

  private static long peakKilobytes() throws Exception {
    return Long.parseLong(
        Files.readString(Path.of("/proc/self/status"))
            .replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1"));
  }

  @MpiTest(isolated = true, timeoutSeconds = 300, jvmArgs = OPTIMIZED)
  void aCheckpointPast4GibComesBackWithBoundedScratch(Communicator world, @TempDir Path folder)
      throws Exception {
    Path path = folder.resolve("large.npz");
    long first = world.rank() * COUNT;
    long before = peakKilobytes();
    try (MpiBuffer<Long> numbers = MpiType.LONG.allocate(COUNT)) {
      for (long i = 0; i < COUNT; i++) {
        numbers.setLong(i, first + i);
      }
      Checkpoint.write(
          world,
          path,
          out -> {
            out.buffer("numbers", numbers);
            out.value("after", MpiType.INT, 42);
          });
    }
    assertThat(Files.size(path)).isGreaterThan(1L << 32);
    Program judge =
        Program.python(NativeCompiler.source("judge.py", JUDGE), path.toString(), "" + COUNT);
    once(world, () -> Outcome.of(new ProcessBuilder(judge.command())).assertSuccess());

    try (MpiBuffer<Long> numbers =
        Checkpoint.read(
            world,
            path,
            in -> {
              assertThat(in.value("after", MpiType.INT)).isEqualTo(42);
              return in.buffer("numbers", MpiType.LONG);
            })) {
      long right = 0;
      for (long i = 0; i < numbers.count(); i++) {
        right += numbers.getLong(i) == first + i ? 1 : 0;
      }
      assertThat(right).isEqualTo(COUNT);
    }
    assertThat(peakKilobytes() - before).isLessThan(COUNT * Long.BYTES / 1024 + 256 * 1024);
  }
}
