package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.drain;
import static dev.mpirecords.it.file.Parts.namesIn;
import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.Region;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes that cannot end leave the previous checkpoint whole. */
@Tag("per-library")
class InterruptedWriteTest {
  @TempDir Path folder;

  private static Region column(Communicator world, int rows) {
    return Region.of(
        new long[] {rows, world.size()}, new long[] {0, world.rank()}, new long[] {rows, 1});
  }

  /** Every cell holds the step. */
  private static void save(Communicator world, Path path, long step, int rows) {
    long[] cells = new long[rows];
    Arrays.fill(cells, step);
    Checkpoint.write(
        world,
        path,
        out -> {
          out.buffer("buffer", MpiBuffer.of(cells));
          out.grid("grid", MpiBuffer.of(cells), column(world, rows));
          out.value("step", MpiType.LONG, step);
        });
  }

  private static long stepOfWhole(Communicator world, Path path) {
    return Checkpoint.read(
        world,
        path,
        in -> {
          long step = in.value("step", MpiType.LONG);
          for (String name : List.of("buffer", "grid")) {
            assertThat(drain(in.buffer(name, MpiType.LONG)).stream().distinct())
                .containsExactly(step);
          }
          return step;
        });
  }

  /** No file can grow past 1 MiB. The space ends in each entry, and in each rank's part. */
  private static void overfill(Communicator world, Path folder) throws Exception {
    Path path = folder.resolve("state.npz");
    save(world, path, 1, 100);
    for (int rows : new int[] {23_000, 30_000, 50_000, 100_000, 200_000}) {
      assertAllFail(world, () -> save(world, path, 2, rows))
          .isInstanceOf(MpiFileException.class)
          .hasMessageContainingAll(path.toString(), rows < 40_000 ? "grid" : "buffer", "full");
    }
    assertAllFail(world, () -> Npy.write(world, path, MpiBuffer.of(new long[50_000])))
        .hasMessageContaining("full");
    assertThat(stepOfWhole(world, path)).isEqualTo(1);
    assertThat(namesIn(folder)).containsExactly("state.npz");
    save(world, path, 3, 100);
    assertThat(stepOfWhole(world, path)).isEqualTo(3);
  }

  private static void limitFileSize(String bytes) {
    Outcome.of(
            "prlimit",
            "--pid",
            String.valueOf(ProcessHandle.current().pid()),
            "--fsize=" + bytes + ":")
        .assertSuccess();
  }

  /**
   * The kernel cuts a write short at this limit as it does on a full disk, and it needs no root.
   */
  @MpiTest(ranks = 3)
  @Tag("debian")
  void aWriteThatIsCutShortFailsOnEveryRankAndLeavesTheOldFile(Communicator world)
      throws Exception {
    limitFileSize(String.valueOf(1 << 20));
    try {
      overfill(world, folder);
    } finally {
      limitFileSize("unlimited");
    }
  }

  static final class Overfill {
    static void main(String[] args) {
      Mpi.run(world -> overfill(world, Path.of(args[0])));
    }

    private Overfill() {}
  }

  @Test
  @Tag("all")
  void aFullDiskFailsOnEveryRankAndLeavesTheOldFile() {
    ProcessBuilder job = MpiUnderTest.launcher().job();
    List<String> command = new ArrayList<>(List.of("unshare", "--mount", "sh", "-c"));
    command.addAll(
        List.of("mount -t tmpfs -o size=1m none \"$0\" && exec \"$@\"", folder.toString()));
    command.addAll(job.command());
    command.addAll(List.of("-n", "3"));
    command.addAll(Program.java(Overfill.class, folder.toString()).command());

    Outcome.of(job.command(command)).assertSuccess();
  }

  /** Checks what the last job left, and then writes until one of its ranks dies. */
  static final class Doomed {
    static void main(String[] args) {
      Path path = Path.of(args[0]);
      Random random = new Random(Long.parseLong(args[1]) * 1_000_003);
      Mpi.run(
          world -> {
            long step = Files.exists(path) ? stepOfWhole(world, path) : 0;
            save(world, path, ++step, 200_000);
            assertThat(namesIn(path.getParent())).containsExactly("state.npz");
            IO.println("whole and tidy");
            world.barrier();
            int millis = random.nextInt(150);
            if (world.rank() == random.nextInt(world.size())) {
              Thread.ofPlatform().start(() -> dieAfter(millis));
            }
            while (true) {
              save(world, path, ++step, 200_000);
            }
          });
    }

    private static void dieAfter(int millis) {
      String command =
          "sleep %s; kill -9 %s".formatted(millis / 1e3, ProcessHandle.current().pid());
      Outcome.of("sh", "-c", command);
    }

    private Doomed() {}
  }

  @Test
  @Tag("slow")
  void aJobThatIsKilledLeavesAWholeCheckpointAndTheNextClearsUp() throws Exception {
    int leftovers = 0;
    for (int seed = 0; seed < Integer.getInteger("kills", 4); seed++) {
      Program doomed =
          Program.java(Doomed.class, folder.resolve("state.npz").toString(), "" + seed);
      Outcome outcome = Job.of(2 + seed % 2, doomed).run();

      assertThat(outcome.exitCode()).isNotZero();
      assertThat(outcome.output()).contains("whole and tidy").doesNotContain("AssertionError");
      leftovers += namesIn(folder).size() - 1;
    }
    assertThat(leftovers).isPositive();
  }
}
