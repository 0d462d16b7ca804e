package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
@Tag("slow")
@Tag("debian")
@Tag("slurm")
@ExtendWith(Installation.Resolver.class)
final class SlurmTest {
  /** The test cluster's one node stands in for the manual's four. */
  private static final String SMALLER = "--nodes=1 --ntasks-per-node=2 ";

  private static final String PROGRAM =
      """
      import dev.mpirecords.Mpi;
      import java.util.ArrayList;
      import java.util.List;

      class Main {
        static void fillTheHeap() {
          List<byte[]> kept = new ArrayList<>();
          try {
            while (true) kept.add(new byte[1 << 16]);
          } catch (OutOfMemoryError full) {
            kept.clear();
          }
        }

        static void main() {
          Mpi.run(world -> {
            Runtime jvm = Runtime.getRuntime();
            if (System.getenv("DIE") != null && world.rank() == 1) jvm.halt(3);
            if (System.getenv("FILL") != null) {
              fillTheHeap();
              world.barrier();
              // Slurm looks at the job's memory once a second.
              Thread.sleep(Long.parseLong(System.getenv("FILL")));
            }
            world.barrier();
            if (world.rank() == 0) {
              IO.println(world.size() + " ranks, " + jvm.availableProcessors() + " cores, heap " + (jvm.maxMemory() >> 20));
            }
          });
        }
      }
      """;

  private static PrivateSlurm slurm;
  private static Project project;
  private static List<String> scripts;

  @BeforeAll
  static void start(Installation installation, @TempDir Path folder) throws IOException {
    scripts = installation.page("cluster.md").blocks("Slurm", "sh");
    project = installation.newProject().write("Main.java", PROGRAM);
    project.run(
        """
        cp "$HOME"/mpi-records/cli/target/*-all.jar app.jar
        javac -proc:none -cp app.jar Main.java
        jar --update --file app.jar Main.class
        """);
    slurm = new PrivateSlurm(folder);
  }

  @AfterAll
  static void stop() throws IOException {
    if (slurm != null) {
      slurm.close();
    }
  }

  /** The cluster has no modules, so a function does what loading one would. */
  private static Outcome submit(String options, String script) throws IOException {
    String module = "module() { export MPIRECORDS_LAUNCHER=mpiexec.$2; }\n";
    project.write("job.sh", script.replaceFirst("(?m)^(?=module )", module.replace("$", "\\$")));
    return slurm.batch(project, options + " job.sh");
  }

  private static Outcome batch(String options, String lines) throws IOException {
    return submit(options, "#!/bin/bash -e\n" + lines);
  }

  /** The JVM leaves a survivor space, a ninth of the heap or less, out of what it reports. */
  private static void assertRan(Outcome job, int ranks, int cores, int heapMebibytes) {
    String line = "%d ranks, %d cores, heap ".formatted(ranks, cores);
    assertThat(job.assertSuccess().output()).doesNotContain("mpi-records:");
    assertThat(job.lines())
        .filteredOn(each -> each.startsWith(line))
        .as(job.output())
        .singleElement()
        .satisfies(
            each ->
                assertThat(Integer.parseInt(each.substring(line.length())))
                    .isBetween(heapMebibytes * 85 / 100, heapMebibytes + 2));
  }

  @Test
  void theManualsScriptGetsItsRanksCoresAndMemoryFromTheJob() throws IOException {
    // Of 8 GiB, 128 MiB are for the launch, and 60% of the rest for the two heaps.
    assertRan(submit(SMALLER, scripts.getFirst()), 2, 2, 2419);
  }

  @Test
  void theManualsSrunScriptRunsAndEndsWhenARankDies() throws IOException {
    assertRan(submit(SMALLER, scripts.getLast()), 2, 2, 2400);

    // PMIx would end the job even without -K.
    String forMpich = scripts.getLast().replace("openmpi", "mpich").replace("pmix", "pmi2");
    Outcome died = submit(SMALLER + "--export=ALL,DIE=yes", forMpich);
    assertThat(died.exitCode()).as(died.output()).isOne();
    assertThat(died.output()).contains("Exited with exit code 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpiexec.openmpi", "mpiexec.mpich"})
  void fullHeapsFitInASmallJob(String launcher) throws IOException {
    String run = "FILL=2500 mpi-records run --launcher " + launcher + " Main.java";

    assertRan(batch("-n 2 --mem=500M", run), 2, 1, 90);
  }

  @Test
  void aHeapThatDoesNotFitIsWarnedOfAndSlurmKillsItsJob() throws IOException {
    Outcome job = batch("-n 1 --mem=300M", "FILL=60000 mpi-records run -Xmx600m -cp app.jar Main");

    assertThat(job.exitCode()).as(job.output()).isOne();
    assertThat(job.output()).contains("Leave out -Xmx", "xceeded");
  }

  @Test
  void underSallocSrunCanBeTheLauncherAndTheDefaultMemoryCounts() throws IOException {
    String run =
        """
        export MPIRECORDS_LAUNCHER=srun MPIRECORDS_ABI=mpich
        salloc -Q -n 2 -c 3 mpi-records run --launcher-option=--mpi=pmi2 -cp app.jar Main
        """;

    // The partition gives 700 MiB for each core.
    assertRan(slurm.login(project, run), 2, 3, 1221);
  }

  @ParameterizedTest
  @CsvSource({"mpiexec.openmpi, pmix, 2", "mpiexec.mpich, pmi2, 1"})
  void doctorFindsAnSrunLineThatWorks(String launcher, String type, int tasks) throws IOException {
    Outcome job =
        batch(
            "-c 2 --mem=" + (128 + 1000 * tasks) + " -n " + tasks,
            """
            mpi-records doctor --launcher %s >report || { cat report; exit 1; }
            eval "$(grep '^ *srun ' report)"
            """
                .formatted(launcher));

    assertRan(job, tasks, 2, 600);
    assertThat(Files.readString(project.folder().resolve("report")))
        .contains("srun -K --mpi=" + type + " --cpus-per-task=2 ", "Self-test on 2 ranks: passed");
  }

  @Test
  void doctorTestsTheMpiOptionThatItIsGiven() throws IOException {
    Outcome job =
        batch(
            "-n 2",
            """
            export MPIRECORDS_LAUNCHER=srun MPIRECORDS_ABI=mpich
            mpi-records doctor --launcher-option=--mpi=none
            """);

    assertThat(job.exitCode()).as(job.output()).isOne();
    assertThat(job.output()).containsSubsequence("FAILED", "sees a world of one rank");
  }

  @Test
  void aForgottenSrunAndAnExtraOneAreBothNamed() throws IOException {
    Outcome job =
        batch(
            "-n 2",
            """
            export MPIRECORDS_LAUNCHER=mpiexec.mpich
            java="java --enable-native-access=ALL-UNNAMED -cp app.jar Main"
            $java
            srun -n 1 --mpi=pmi2 $java
            ! srun mpi-records run -cp app.jar Main
            """);

    assertThat(job.assertSuccess().output())
        .containsOnlyOnce("runs as one rank")
        .containsSubsequence("SLURM_NTASKS=2", "1 ranks", "1 ranks", "without srun")
        .doesNotContain("2 ranks");
  }
}
