package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.Mpi;
import dev.mpirecords.MpiSettings;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses both of Debian's MPIs, whichever library the run is for. */
@Tag("once")
@Tag("debian")
class LibrarySearchTest {
  private static final Launcher OPEN_MPI = Launcher.named("mpiexec.openmpi");
  private static final Launcher MPICH = Launcher.named("mpiexec.mpich");
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  @TempDir Path folder;

  private static Outcome java(
      ProcessBuilder start, Map<String, String> environment, Class<?> main, String... options) {
    start.command().addAll(List.of(Jobs.java(), "-cp", System.getProperty("java.class.path")));
    start.command().addAll(List.of(options));
    start.command().add(main.getName());
    start.environment().keySet().removeIf(name -> name.startsWith("MPIRECORDS_"));
    start.environment().putAll(environment);
    return Outcome.of(start);
  }

  private static Outcome alone(Map<String, String> environment, String... options) {
    return java(new ProcessBuilder(new ArrayList<>()), environment, Greet.class, options);
  }

  private static Outcome launched(Launcher launcher, String... options) {
    ProcessBuilder job = launcher.job();
    job.command().addAll(List.of("-n", "2"));
    return java(job, Map.of(), Greet.class, options);
  }

  private static void assertRefused(Outcome outcome, String... parts) {
    assertThat(outcome.exitCode()).as(outcome.output()).isNotZero();
    assertThat(outcome.output()).contains("MpiSetupException").contains(parts);
  }

  @Test
  void plainMpiexecWithNoOptionsGetsItsOwnLibrary() {
    assertThat(launched(MPICH).assertSuccess().output())
        .containsPattern("2 on \\S+/libmpich.so.12 as mpich");
    assertThat(launched(OPEN_MPI).assertSuccess().output())
        .containsPattern("2 on \\S+/libmpi.so.40 as openmpi");
  }

  @Test
  void forcingTheOtherFamilysLibraryFailsAndNamesBoth() {
    assertRefused(
        launched(MPICH, "-Dmpirecords.library=libmpi.so.40"), "libmpi.so.40 (Open MPI", "hydra");
    assertRefused(
        launched(OPEN_MPI, "-Dmpirecords.library=libmpich.so.12"),
        "libmpich.so.12 (MPICH",
        "the launcher of Open MPI (/");
  }

  @Test
  void withNoLauncherTheLibraryBesideTheMpiexecOnThePathIsUsedWithoutADevelopmentLink()
      throws IOException {
    Path prefix = folder.toRealPath().resolve("my mpi");
    Path bin = Files.createDirectories(prefix.resolve("bin"));
    Files.createSymbolicLink(
        bin.resolve("mpiexec"), Files.copy(MPICH.realFile(), bin.resolve("mpiexec.hydra")));
    Path library = Files.createDirectory(prefix.resolve("lib")).resolve("libmpi.so.12");
    Files.copy(MPICH.library(), library);

    assertThat(alone(Map.of("PATH", bin + ":" + System.getenv("PATH")), NATIVE_ACCESS).lines())
        .containsExactly("1 on " + library + " as mpich");
  }

  @Test
  void withNoMpiexecAnywhereTheSystemsLibraryIsUsed() {
    assertThat(
            alone(Map.of("PATH", folder.toString()), "-Dmpirecords.abi=mpich")
                .assertSuccess()
                .output())
        .containsPattern("1 on \\S+/libmpich.so.12 as mpich");
  }

  @Test
  void settingsMayHaveAnyLetterCaseAndPathsMayHaveSpaces() throws IOException {
    Path library = Files.copy(MPICH.library(), folder.resolve("Our MPI.so"));
    Map<String, String> environment =
        Map.of("MPIRECORDS_LIBRARY", library.toString(), "MPIRECORDS_WIRE", "Bytes ");

    assertThat(alone(environment, NATIVE_ACCESS, "-Dmpirecords.abi=MPICH").lines())
        .containsExactly("1 on " + library + " as mpich");
  }

  @Test
  void aSlurmStepWhoseRanksCannotFindEachOtherFails() {
    assertRefused(
        alone(Map.of("SLURM_STEP_NUM_TASKS", "4"), "-Dmpirecords.abi=mpich"),
        "SLURM_STEP_NUM_TASKS=4",
        "libmpich.so.12 sees a world of one rank",
        "srun --mpi=");
  }

  @Test
  void deniedNativeAccessNamesTheOption() {
    assertRefused(alone(Map.of(), "--illegal-native-access=deny"), NATIVE_ACCESS);
  }

  private static void assertRefused(MpiSettings settings, String... parts) {
    assertThatExceptionOfType(MpiSetupException.class)
        .isThrownBy(() -> Mpi.init(settings))
        .withMessageContainingAll(parts);
  }

  static final class BadSettings {
    static void main() {
      MpiSettings none = MpiSettings.defaults();
      assertRefused(none.withAbi("lam"), "\"lam\"", "[openmpi, standard, mpich, msmpi]");
      assertRefused(
          none.withLibrary(Path.of("/no/such/libmpi.so")), "/no/such/libmpi.so: ", "No such file");
      assertRefused(
          none.withLibrary(Path.of(System.getProperty("java.home"), "release")),
          "release: ",
          "mpirecords.library");
      assertRefused(none.withLibrary(Path.of("libm.so.6")), "not a library of MPI");
      assertRefused(none.withAbi("standard"), "Tried:", "libmpi_abi.so.1", "MPICH 5");
      assertRefused(
          none.withLibrary(MPICH.library()).withAbi("openmpi"),
          "has the ABI mpich, but mpirecords.abi is openmpi");
      Greet.main();
    }
  }

  @Test
  void eachBadSettingGetsOneMessageAndMpiCanStillStart() {
    Outcome outcome =
        java(
            new ProcessBuilder(new ArrayList<>()),
            Map.of(),
            BadSettings.class,
            "-Dmpirecords.launcher=mpiexec.openmpi");

    assertThat(outcome.assertSuccess().output()).contains("libmpi.so.40 as openmpi");
  }

  static final class AfterNativeCode {
    @SuppressWarnings("restricted")
    static void main() {
      SymbolLookup.libraryLookup("libmpich.so.12", Arena.global());
      assertRefused(
          MpiSettings.defaults().withLibrary(OPEN_MPI.library()),
          "libmpi.so.40",
          "native code has loaded");
      Greet.main();
    }
  }

  @Test
  void aLibraryThatNativeCodeHasLoadedWins() {
    Outcome outcome =
        java(
            new ProcessBuilder(new ArrayList<>()),
            Map.of("UCX_ERROR_SIGNALS", ""),
            AfterNativeCode.class,
            "-Dmpirecords.launcher=mpiexec.openmpi");

    assertThat(outcome.assertSuccess().output()).contains("libmpich.so.12 as mpich");
  }

  @Test
  @Tag("conda")
  @Tag("slow")
  void openMpi5LoadsItsOwnLibraryThoughItsPrterunLiesElsewhere() throws IOException {
    Path openMpi5 = MpiUnderTest.projectRoot().resolve(".tools/openmpi5").toRealPath();
    Path prterun = Files.createDirectory(folder.resolve("bin")).resolve("prterun");
    Files.copy(openMpi5.resolve("bin/prte"), prterun);
    Map<String, String> environment =
        Map.of("OMPI_PRTERUN", prterun.toString(), "LD_LIBRARY_PATH", openMpi5 + "/lib");
    ProcessBuilder job = Launcher.named(openMpi5 + "/bin/mpirun").job(List.of("-n", "2"));

    assertThat(java(job, environment, Greet.class).assertSuccess().output())
        .contains("2 on " + openMpi5.resolve("lib/libmpi.so.40"));
  }

  /** A real library that shows one symbol more. */
  private String libraryWith(String definition, Path real) {
    Path source = NativeCompiler.source("more.c", definition + "\n");
    String both = folder.resolve("libmore.so").toString();
    Outcome.of(
            "gcc",
            "-shared",
            "-fPIC",
            source.toString(),
            "-Wl,--no-as-needed",
            real.toString(),
            "-Wl,-rpath," + real.getParent(),
            "-o",
            both)
        .assertSuccess();
    return "-Dmpirecords.library=" + both;
  }

  @Test
  @Tag("conda")
  @Tag("slow")
  void aStandardLibraryThatShowsOpenMpisHandlesAsVersion6DoesIsTakenForStandard() {
    Path mpich5 = MpiUnderTest.projectRoot().resolve(".tools/mpich5");
    String library =
        libraryWith("char ompi_mpi_comm_world[512];", mpich5.resolve("lib/libmpi_abi.so.1"));

    assertThat(launched(Launcher.named(mpich5 + "/bin/mpiexec"), library).assertSuccess().output())
        .containsPattern("2 on \\S+/libmpi_abi.so.1 as standard");
  }

  @Test
  void anOpenMpiThatDeniesTheStandardAbiAsVersion6DoesKeepsItsOwn() {
    String library =
        libraryWith(
            "int MPI_Abi_get_version(int *major, int *minor) { *major = *minor = -1; return 0; }",
            OPEN_MPI.library());

    assertThat(launched(OPEN_MPI, library).assertSuccess().output()).contains(" as openmpi");
  }

  @Test
  @Tag("all")
  @Tag("conda")
  void intelsDraftOfTheStandardAbiIsRefused() {
    Path launcher = MpiUnderTest.projectRoot().resolve(".tools/intel/bin/mpiexec");

    assertRefused(
        launched(Launcher.named(launcher.toString()), "-Dmpirecords.abi=standard"),
        "libmpi_abi.so.1 (Intel",
        "Use Intel's libmpi.so.12");
  }
}
