package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.file.RawFile;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class UnclosedBuffersTest {
  static final class Forgets {
    private static void forgetMany() {
      for (int i = 0; i < 500; i++) {
        MpiType.DOUBLE.allocate(10);
      }
    }

    private static void closeAll() {
      for (int i = 0; i < 20; i++) {
        MpiType.DOUBLE.allocate(100_000).close();
      }
    }

    /** Each choice of turns makes another stack trace. */
    private static void forgetAtEveryEnd(int turns) {
      if (turns == 0) {
        MpiType.BYTE.allocate(1);
        return;
      }
      forgetAtEveryEnd(turns - 1);
      forgetAtEveryEnd(turns - 1);
      forgetAtEveryEnd(turns - 1);
    }

    private static void forgetOneFromAFile(Communicator world) throws IOException {
      Path path = Files.write(Files.createTempFile("forgotten", ".bin"), new byte[999]);
      var _ = RawFile.read(world, path, MpiType.BYTE);
      Files.delete(path);
    }

    static void main() {
      Mpi.run(
          world -> {
            forgetOneFromAFile(world);
            forgetMany();
            closeAll();
            forgetAtEveryEnd(3);
          });
    }
  }

  private static Outcome run(boolean checked) {
    return Job.of(1, Program.java(List.of("-Dmpirecords.checked=" + checked), Forgets.class)).run();
  }

  @Test
  void checkedModeReportsTheLargestPlacesFirstAndTheJobSucceeds() {
    assertThat(run(true).assertSuccess().output())
        .startsWith("rank 0 came to the end with buffers open (528).")
        .containsSubsequence(
            "500 of them, with 40000 bytes, allocated\n\tat " + Forgets.class.getName(),
            ".forgetMany(UnclosedBuffersTest.java:",
            "1 of them, with 999 bytes",
            ".forgetOneFromAFile(UnclosedBuffersTest.java:",
            "1 of them, with 1 bytes",
            "from 19 more places")
        .doesNotContain("closeAll")
        .hasLineCount(1 + 10 * 5 + 1);
  }

  @Test
  void otherwiseNothingIsPrinted() {
    assertThat(run(false)).isEqualTo(new Outcome(0, ""));
  }
}
