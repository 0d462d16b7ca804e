package dev.mpirecords.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.mpirecords.Mpi;
import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.Setting;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunAndDoctorTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private static ProcessBuilder tool(String... arguments) {
    return new ProcessBuilder(
        new ArrayList<>(Program.java("dev.mpirecords.cli.Main", arguments).command()));
  }

  /** With none of this run's settings. */
  private static Outcome bareTool(Map<String, String> environment, String... arguments) {
    ProcessBuilder tool = tool(arguments);
    tool.command().removeAll(Jobs.forwardedSettings());
    tool.environment().keySet().removeIf(name -> name.startsWith("MPIRECORDS_"));
    tool.environment().putAll(environment);
    return Outcome.of(tool);
  }

  static final class Report {
    static void main(String[] args) {
      Mpi.run(
          world -> {
            if (world.rank() == 0) {
              String collector =
                  ManagementFactory.getGarbageCollectorMXBeans().getFirst().getName();
              IO.println(world.size() + " ranks, " + collector + ", " + List.of(args));
            }
            world.barrier();
            if (world.rank() == 1 && args[0].equals("abort")) {
              world.abort(42);
            }
            world.barrier();
          });
    }
  }

  private static Outcome report(String... arguments) {
    ProcessBuilder tool = tool("run", "-n", "2", "-cp", CLASS_PATH, Report.class.getName());
    tool.command().addAll(List.of(arguments));
    return Outcome.of(tool);
  }

  @Test
  @Tag("once")
  void runStartsTheRanksWithTheParallelCollectorAndTheirArgumentsAsWritten() {
    assertThat(
            report("two words", "-n", "--help", "$HOME;", "--", "-m", "@x").assertSuccess().lines())
        .containsExactly("2 ranks, PS MarkSweep, [two words, -n, --help, $HOME;, --, -m, @x]");
  }

  @Test
  @Tag("per-library")
  void runPassesOnTheExitCode() {
    assertThat(report("abort").exitCode()).isEqualTo(42);
  }

  static final class Sleeper {
    static void main() throws InterruptedException {
      IO.println(ProcessHandle.current().pid());
      Thread.sleep(120_000);
    }
  }

  @Test
  @Tag("once")
  @Timeout(60)
  void stoppingRunStopsTheRanks() throws IOException, InterruptedException {
    Process tool = tool("run", "-n", "1", "-cp", CLASS_PATH, Sleeper.class.getName()).start();
    try (BufferedReader output = tool.inputReader()) {
      Path rank = Path.of("/proc", output.readLine(), "exe");
      assertThat(rank).exists();
      tool.toHandle().destroy();
      tool.waitFor();
      // The test's time limit is the verdict: a killed JVM takes a moment to go.
      while (Files.exists(rank)) {
        Thread.sleep(10);
      }
    } finally {
      Jobs.kill(tool);
    }
  }

  @Test
  @Tag("once")
  @Tag("debian")
  void runPicksTheLauncherOfTheLibraryAndLeavesTheUsersFlagsAlone() {
    String library = Launcher.named("mpiexec.mpich").library().toString();

    Outcome outcome =
        bareTool(
            Map.of("MPIRECORDS_LIBRARY", library),
            "run",
            "--dry-run",
            "-n",
            "3",
            "-XX:+UseZGC",
            "-Xmx1g",
            "Main",
            "it's");

    assertThat(outcome.assertSuccess().output())
        .containsSubsequence(
            "/mpiexec.mpich -n 3 ",
            "-Dmpirecords.library=" + library,
            "-XX:+UseZGC -Xmx1g Main 'it'\\''s'")
        .doesNotContain("Parallel", "RAMPercentage");
  }

  static final class Guards {
    static List<String> values() {
      return Stream.of("UCX_ERROR_SIGNALS", "IPATH_NO_BACKTRACE", "HFI_NO_BACKTRACE", "FAR_AWAY")
          .map(System::getenv)
          .toList();
    }

    static void main() {
      IO.println(values() + " " + Setting.text("wire"));
    }
  }

  /** Reports to a file, since a launcher mixes the output of ranks within a line. */
  static final class Surroundings {
    static void main(String[] args) throws IOException {
      HotSpotDiagnosticMXBean jvm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      Files.writeString(
          Files.createTempFile(Path.of(args[0]), "rank", ".txt"),
          "%s %s %s%% %s"
              .formatted(
                  Guards.values(),
                  Stream.of("wire", "checked", "watchdog", "some.day", "threads")
                      .map(Setting::text)
                      .toList(),
                  jvm.getVMOption("MaxRAMPercentage").getValue(),
                  args[1].codePoints().boxed().toList()));
    }
  }

  @ParameterizedTest
  @Tag("once")
  @Tag("debian")
  @CsvSource({
    "mpiexec.openmpi, '--host localhost:1,127.0.0.2:3 --mca plm_rsh_agent'",
    "mpiexec.mpich, '-hosts localhost:1,127.0.0.2:3 -iface lo -genvnone -launcher rsh -launcher-exec'"
  })
  void ranksOnAnotherMachineGetTheSameGuardsAndSettingsAndTheirShareOfItsMemory(
      String launcher, String options, @TempDir Path folder, @TempDir Path reports)
      throws IOException {
    // As ssh would, this starts the launcher's daemon with another environment, but on this
    // machine.
    Path login =
        Files.writeString(
            folder.resolve("login"),
            """
            #!/bin/sh
            shift
            exec env -i PATH="$PATH" TMPDIR='%s' FAR_AWAY=yes MPIRECORDS_THREADS=single sh -c "$*"
            """
                .formatted(folder));
    assertThat(login.toFile().setExecutable(true)).isTrue();
    // This JVM may be in a locale in which it cannot pass the letter itself.
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "exec \"$@\" \"$(printf '\\303\\274')\"", "sh"));
    command.addAll(tool("run", "-n", "4", "--launcher", launcher).command());
    command.removeAll(Jobs.forwardedSettings());
    for (String word : options.split(" ", -1)) {
      command.add("--launcher-option=" + word);
    }
    command.addAll(
        List.of(
            "--launcher-option=" + login,
            "-Dmpirecords.wire=",
            "-Dmpirecords.checked=strict",
            "-cp",
            CLASS_PATH,
            Surroundings.class.getName(),
            reports.toString()));
    ProcessBuilder run = new ProcessBuilder(command);
    run.environment()
        .putAll(
            Map.of(
                "LC_ALL", "C.UTF-8",
                "HFI_NO_BACKTRACE", "mine",
                "MPIRECORDS_WIRE", "bytes",
                "MPIRECORDS_CHECKED", "false",
                "MPIRECORDS_SOME_DAY", "two words",
                "JAVA_TOOL_OPTIONS", "-Dmpirecords.watchdog=30s"));

    Outcome outcome = Outcome.of(run).assertSuccess();

    String line = "[, 1, mine, %s] [bytes, strict, 30s, two words, null] %s%% [252]";
    String far = line.formatted("yes", "20.0");
    assertThat(reports.toFile().listFiles())
        .extracting(report -> Files.readString(report.toPath()))
        .containsExactlyInAnyOrder(line.formatted("null", "30.0"), far, far, far);
    assertThat(outcome.output()).contains("MPIRECORDS_THREADS=single is ignored");
  }

  @Test
  @Tag("once")
  @Tag("debian")
  void aLauncherOptionMaySetASettingOrASignalGuardOrOnlyForwardIt() {
    Outcome outcome =
        bareTool(
            Map.of(),
            "run",
            "-n",
            "1",
            "--launcher=mpiexec.openmpi",
            "--launcher-option=-x",
            "--launcher-option=UCX_ERROR_SIGNALS",
            "--launcher-option=-x",
            "--launcher-option=HFI_NO_BACKTRACE=mine",
            "--launcher-option=-x",
            "--launcher-option=MPIRECORDS_WIRE=bytes",
            "-cp",
            CLASS_PATH,
            Guards.class.getName());

    assertThat(outcome.assertSuccess().lines()).containsExactly("[, 1, mine, null] bytes");
  }

  @Test
  @Tag("once")
  @Tag("debian")
  void doctorSaysWhenOpenMpiDropsAUcxWithoutThreadSupport(@TempDir Path folder) {
    String preload = folder.resolve("no_threads.so").toString();
    Path source = NativeCompiler.resource(getClass(), "ucx_without_threads.c");
    Outcome.of("gcc", "-shared", "-fPIC", source.toString(), "-o", preload).assertSuccess();
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "OMPI_MCA_pml", "^cm",
                "OMPI_MCA_pml_ucx_tls", "any",
                "OMPI_MCA_pml_ucx_devices", "any"));
    String[] doctor = {"doctor", "--launcher", "mpiexec.openmpi"};

    assertThat(bareTool(environment, doctor).assertSuccess().output()).doesNotContain("UCX");
    environment.put("LD_PRELOAD", preload);
    assertThat(bareTool(environment, doctor).assertSuccess().output())
        .contains("slower transport", "--enable-mt", "mpirecords.threads=serialized");
  }

  @Test
  @Tag("once")
  void runExplainsWhatItCannotStart(@TempDir Path empty) {
    assertThat(bareTool(Map.of(), "run", "-n", "0", "Main").output()).startsWith("-n is 0.");
    assertThat(bareTool(Map.of(), "run", "Main").output()).startsWith("Give the number of ranks");
    assertThat(bareTool(Map.of(), "run", "-n", "1", "Main", ":").output())
        .contains("another program");
    assertThat(bareTool(Map.of(), "run", "-n", "1", "--launcher", "mpiexe", "Main").output())
        .startsWith("mpi-records: The launcher \"mpiexe\" is not on the PATH.");
    Outcome noMpi = bareTool(Map.of("PATH", empty.toString()), "run", "-n", "1", "Main");
    assertThat(noMpi.exitCode()).isOne();
    assertThat(noMpi.output()).startsWith("mpi-records: There is no mpiexec on the PATH.");
  }

  @Test
  @Tag("per-library")
  void doctorNamesTheLibraryAndPassesItsSelfTest() {
    String abi = MpiUnderTest.isOpenMpi() ? "openmpi" : "mpich";

    assertThat(Outcome.of(tool("doctor")).assertSuccess().output())
        .contains("Using " + MpiUnderTest.launcher().path(), MpiUnderTest.library().toString())
        .containsPattern("ABI: +" + (MpiUnderTest.isStandardAbi() ? "standard" : abi))
        .contains("Thread level: multiple", "Self-test on 2 ranks: passed");
  }

  @Test
  @Tag("once")
  @Tag("debian")
  void doctorListsBothMpisAndWarnsOfBindingCollectorAndHeap() {
    Outcome outcome =
        bareTool(
            Map.of("HYDRA_BINDING", "hwthread", "JAVA_TOOL_OPTIONS", "-Xms64m"),
            "doctor",
            "--launcher",
            "mpiexec.mpich");

    assertThat(outcome.assertSuccess().output())
        .containsSubsequence("MPIs found", "libmpi.so.40", "Using")
        .containsSubsequence("MPIs found", "libmpich.so.12", "Using")
        .contains("--bind-to none", "-XX:+UseParallelGC", "heap of 64 MiB");
  }

  @Test
  @Tag("once")
  @Tag("debian")
  void doctorPassesWithTaggedOutputAndWithCpInASetting(@TempDir Path folder) throws IOException {
    Path library =
        Files.createSymbolicLink(
            folder.resolve("libmpi-tcp.so"), Launcher.named("mpiexec.openmpi").library());

    Outcome outcome =
        bareTool(
            Map.of("MPIRECORDS_LIBRARY", library.toString()),
            "doctor",
            "--launcher=mpiexec.openmpi",
            "--launcher-option=--tag-output");

    assertThat(outcome.assertSuccess().output()).containsPattern("ABI: +openmpi\n");
  }

  @Test
  @Tag("once")
  void doctorFailsWithTheRanksMessageWhenTheSelfTestDoes() {
    ProcessBuilder tool = tool("doctor");
    tool.environment().put("MPIRECORDS_LIBRARY", "/no/such/libmpi.so");
    Outcome outcome = Outcome.of(tool);

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.output()).containsSubsequence("FAILED", "/no/such/libmpi.so");
  }
}
