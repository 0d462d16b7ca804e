package dev.mpirecords.it.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.junit.InOneLaunch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Linux on 64-bit Arm. This machine's launchers start ranks whose JVM and MPI QEMU emulates. */
@Tag("all")
@Tag("arm")
class ArmTest {
  private static final Path ROOT = MpiUnderTest.projectRoot().resolve(".tools/arm");

  private static final List<String> TESTS =
      List.of(
          "platform.PortabilityTest",
          "message.MessageTest",
          "collective.CollectivesTest",
          "reduce.ReductionTest",
          "datatype.OverlayTest",
          "file.StoredFilesTest",
          "file.RoundTripTest",
          "window.RandomAccessesTest");

  @ParameterizedTest
  @CsvSource({"openmpi, libmpi.so.40, datatype", "mpich, libmpich.so.12, bytes"})
  void twoRanksPassTestsOfEveryKindOfCall(
      String abi, String library, String wire, @TempDir Path folder) {
    String launcher = "/usr/bin/mpiexec." + abi;
    ProcessBuilder job = Launcher.named(launcher).job();
    // The ranks' PMIx is newer than the launcher's, and cannot read its shared memory.
    job.environment().put("PMIX_MCA_gds", "hash");
    job.command()
        .addAll(
            List.of(
                "-n",
                "2",
                "qemu-aarch64",
                "-L",
                ROOT.toString(),
                // The default processor has vectors and pointer checks, which are slow to emulate.
                "-cpu",
                "neoverse-n1",
                ROOT.resolve("usr/lib/jvm/java-25-openjdk-arm64/bin/java").toString(),
                "-ea",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Dmpirecords.launcher=" + launcher,
                "-Dmpirecords.wire=" + wire,
                "--class-path",
                System.getProperty("java.class.path"),
                InOneLaunch.class.getName(),
                folder.toString()));
    job.command().addAll(TESTS);

    String output = Outcome.of(job, Duration.ofMinutes(15)).assertSuccess().output();
    System.out.println(output);
    assertThat(output)
        .containsPattern("2 ranks on aarch64, with the ABI " + abi + " of .*aarch64.*/" + library)
        .contains("All passed on rank 0", "All passed on rank 1");
  }
}
