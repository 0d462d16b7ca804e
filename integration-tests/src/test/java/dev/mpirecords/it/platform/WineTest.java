package dev.mpirecords.it.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.Communicator;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.junit.InOneLaunch;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MS-MPI under Wine. Its mpiexec cannot start ranks there, so each job is one rank by itself. */
@Tag("all")
@Tag("wine")
class WineTest {
  private static final String[] ALL_FILES = {"msmpi.dll", "mpiexec.exe", "smpd.exe"};
  private static final String CONDA = "Users/Zoë/my env";
  private static final Map<String, String> IN_CONDA =
      Map.of("CONDA_PREFIX", "C:\\" + CONDA.replace('/', '\\'));
  private static final List<String> ONE_TEST = List.of("platform.PortabilityTest#anError.*");

  private static Wine wine;
  private static int jobs;

  @BeforeAll
  static void makeWindows(@TempDir Path prefix) throws IOException {
    wine = new Wine(prefix);
    wine.install(CONDA + "/Library/bin", ALL_FILES);
  }

  @AfterAll
  static void endWindows() {
    wine.close();
  }

  private static Outcome rank(
      Map<String, String> variables, List<String> tests, String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of("-Dstdout.encoding=UTF-8", InOneLaunch.class.getName(), "C:\\job " + ++jobs));
    arguments.addAll(tests);
    return wine.java(variables, arguments);
  }

  private static void assertPassedWith(String library, Outcome job) {
    System.out.println(job.output());
    assertThat(job.assertSuccess().output())
        .containsIgnoringCase("with the ABI msmpi of " + library)
        .contains("All passed on rank 0");
  }

  @Test
  void theTestsForOneRankPassOnCondasLibrary() {
    assertPassedWith(
        "C:\\Users\\Zoë\\my env\\Library\\bin\\msmpi.dll",
        rank(
            IN_CONDA,
            List.of(
                "platform.PortabilityTest",
                "platform.WineTest$OnlyOnMsMpi",
                "message.MessageTest",
                "message.AwaitEachTest",
                "message.ClosedMemoryTest",
                "collective.CollectivesTest",
                // That test computes with a method of Java 25.
                "reduce.ReductionTest#(?!tiesBetweenElements).*",
                "datatype.DatatypeConformanceTest#(treesDecode|signatures|overlays|aRecord).*",
                // That test needs a datatype of terabytes.
                "datatype.DatatypeValueTest#(?!hugeSignatures).*",
                "models.ExistingClassesTest",
                "pattern.DistributedTest",
                "file.DamagedFileTest#(headers|items).*",
                "window.RandomAccessesTest",
                "window.ContentionTest",
                "window.MisuseTest")));
  }

  @Test
  void checkedModeAndBytesModeWorkOnALibraryOnThePath() throws IOException {
    wine.install("on the path", "msmpi.dll");
    assertPassedWith(
        "C:\\on the path\\msmpi.dll",
        rank(
            Map.of("WINEPATH", "C:\\nowhere;\"C:\\on the path\""),
            List.of("platform.PortabilityTest", "collective.CollectivesTest#neighbors.*|every.*"),
            "-Dmpirecords.checked=true",
            "-Dmpirecords.wire=bytes"));
  }

  @Test
  void theLibraryIsFoundThroughMsMpisVariableOrOurSetting() throws IOException {
    wine.install("elsewhere", "msmpi.dll");
    String library = "C:\\elsewhere\\msmpi.dll";
    assertPassedWith(library, rank(Map.of("MSMPI_BIN", "C:\\elsewhere\\"), ONE_TEST));
    assertPassedWith(
        library, rank(IN_CONDA, ONE_TEST, "-Dmpirecords.library=c:/elsewhere/MSMPI.DLL"));
  }

  @Test
  void aLibraryThatIsMissingOrNoneIsRefusedWithTheReason() throws IOException {
    Outcome none = rank(Map.of(), ONE_TEST);
    assertThat(none.exitCode()).isNotZero();
    assertThat(none.output())
        .containsIgnoringCase("C:\\windows\\System32\\msmpi.dll: Module not found")
        .contains("(error 126)", "Install MS-MPI");
    Files.writeString(wine.file("text.dll"), "no library");
    assertThat(rank(Map.of(), ONE_TEST, "-Dmpirecords.library=C:\\text.dll").output())
        .contains("C:\\text.dll: ", "(error 193)", "Set mpirecords.library");
  }

  @Test
  void whatMicrosoftsInstallerLeavesIsFoundByARankAndByTheCommand() throws IOException {
    wine.install("Program Files/Microsoft MPI/Bin", "mpiexec.exe", "smpd.exe");
    wine.install("windows/system32", "msmpi.dll");
    try {
      assertPassedWith("C:\\windows\\system32\\msmpi.dll", rank(Map.of(), ONE_TEST));
      checkTheCommand();
    } finally {
      Files.delete(wine.file("windows/system32/msmpi.dll"));
      Files.delete(wine.file("Program Files/Microsoft MPI/Bin/mpiexec.exe"));
    }
  }

  private static void checkTheCommand() throws IOException {
    Path cli = MpiUnderTest.projectRoot().resolve("cli");
    Path folder = Files.createDirectories(wine.file("my tools (new)/target")).getParent();
    Files.copy(cli.resolve("mpi-records.cmd"), folder.resolve("mpi-records.cmd"));
    String command = "\"C:\\my tools (new)\\mpi-records.cmd\" ";
    Outcome unbuilt = wine.batch(command + "--help");
    assertThat(unbuilt.exitCode()).isOne();
    assertThat(unbuilt.output()).contains("Build it with: mvn package");

    String jar = "target/mpi-records-cli-" + System.getProperty("project.version") + "-all.jar";
    try (FileSystem from = FileSystems.newFileSystem(cli.resolve(jar));
        FileSystem to = FileSystems.newFileSystem(folder.resolve(jar), Map.of("create", true))) {
      Wine.copyForJava24(from.getPath("/"), to.getPath("/"));
    }
    String line =
        wine.batch(command + "run --dry-run -n 4 -cp \"lib\\*;a b.jar\" Main \"x & y\"")
            .assertSuccess()
            .lines()
            .getLast();
    assertThat(line)
        .startsWith("\"C:\\Program Files\\Microsoft MPI\\Bin\\mpiexec.exe\" -n 4 ")
        .containsPattern("-n 4 \"?Z:[^\"]*?\\\\java\\.exe\"? --enable-native-access")
        .endsWith(" -cp \"lib\\*;a b.jar\" Main \"x & y\"");
    assertThat(
            wine.batch(command + "layout -cp C:\\classes dev.mpirecords.it.support.Particle")
                .assertSuccess()
                .output())
        .contains("offset", "Particle");
    Files.copy(cli.resolve("../samples/src/one-file/Sum.java"), folder.resolve("Sum.java"));
    String job =
        wine
            .batch(command + "run --dry-run -n 1 \"C:\\my tools (new)\\Sum.java\" 1000")
            .assertSuccess()
            .lines()
            .stream()
            .filter(printed -> printed.contains("mpiexec.exe"))
            .findFirst()
            .orElseThrow();
    assertThat(wine.batch(job.split(" -n 1 ", 2)[1]).assertSuccess().output())
        .contains("1 ranks found Total[terms=1000, sum=500500]");

    Outcome refused = wine.batch(command + "run -n 2 --aot-cache app.aot -cp app.jar Main");
    assertThat(refused.exitCode()).isNotZero();
    assertThat(refused.output()).contains("cannot be made on Windows");
  }

  static final class OnlyOnMsMpi {
    @MpiTest(ranks = 1)
    void whatTheLibraryCannotCountIsRefused(Communicator world) {
      Datatype doubles = Datatype.of(MpiType.DOUBLE);
      try (MpiBuffer<Double> large = MpiType.DOUBLE.allocate(1L << 28)) {
        for (ThrowingCallable call :
            List.<ThrowingCallable>of(
                () -> doubles.contiguous(5_000_000_001L),
                () -> doubles.vector(1 << 15, 1 << 15, 1 << 16),
                () -> world.sendAsync(large, 0, 0),
                () -> world.broadcast(large, 0),
                () -> world.allReduceInPlace(large, Op.sum()))) {
          assertThatExceptionOfType(MpiUsageException.class)
              .isThrownBy(call)
              .withMessageContaining("Move the data in parts");
        }
        // One element less fits.
        world.broadcast(large.slice(0, large.count() - 1), 0);
      }
    }
  }
}
