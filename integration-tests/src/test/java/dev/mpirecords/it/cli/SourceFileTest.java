package dev.mpirecords.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.it.support.Cli;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class SourceFileTest {
  private static final Path SUM =
      MpiUnderTest.projectRoot().resolve("samples/src/one-file/Sum.java");

  /** jshell refuses an entry that does not exist. */
  private static final String CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(":", -1))
          .filter(entry -> entry.matches(".*(runtime|annotations)[^/]*(/target/classes|\\.jar)"))
          .collect(Collectors.joining(":"));

  private Path folder;

  @BeforeEach
  void makeTheFolder(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("two words"));
  }

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private Outcome run(String... arguments) {
    return Outcome.of(Cli.command(arguments).directory(folder.toFile()));
  }

  @Test
  void aCompactFileRunsFromAJarInTheWorkingFolderAndKeepsItsLineNumbers() throws IOException {
    write(
        "my-first.java",
        """
        import dev.mpirecords.Mpi;
        import dev.mpirecords.annotation.MpiSerializable;

        @MpiSerializable record Größe(List<String> words) {}

        int tag = 3;

        void main(String[] args) throws Exception {
          URI jar = getClass().getProtectionDomain().getCodeSource().getLocation().toURI();
          Mpi.run(world -> {
            if (world.rank() == 0) {
              world.send(new Größe(List.of(args)), 1, tag);
            } else {
              IO.println(world.receive(my_first_GrößeMpi.TYPE, 0, tag).words());
              IO.println(Path.of(jar).getParent());
              StackTraceElement here = new Throwable().getStackTrace()[0];
              IO.println(here.getFileName() + ":" + here.getLineNumber());
            }
          });
        } // The last line has no end.\
        """);

    assertThat(run("run", "-n", "2", "my-first.java", "a b", "B.java").assertSuccess().lines())
        .containsExactly("[a b, B.java]", folder.toRealPath().toString(), "my-first.java:16");
    assertThat(folder.toFile().list()).containsExactly("my-first.java");
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({
    "Cell, _Cell_CellMpi",
    "Random, _Random_CellMpi",
    "extent, extent_CellMpi",
    "record, _record_CellMpi"
  })
  void aCompactFileMayBeNamedLikeWhatItDeclaresOrUses(String name, String generated)
      throws IOException {
    write(
        name + ".java",
        """
        @dev.mpirecords.annotation.MpiSerializable record Cell(long a) {}

        void main() {
          long extent = dev.mpirecords.type.MpiType.of(Cell.class).extent();
          IO.println(extent + %s.TYPE.extent() + new Random().nextInt(1));
        }
        """
            .formatted(generated));

    assertThat(run("run", "-n", "1", name + ".java").assertSuccess().lines()).containsExactly("16");
  }

  @Test
  void aFileInAPackageUsesOtherFilesJarsAndResourcesAndGivesItsExitCode() throws IOException {
    String library = write("lib/Six.java", "package lib; public class Six { public int n = 6; }");
    tool("javac", "-proc:none", "-d", folder.toString(), library);
    tool("jar", "-cf", folder + "/lib/six.jar", "-C", folder.toString(), "lib/Six.class");
    String annotated = "@dev.mpirecords.annotation.MpiSerializable public record ";
    write("src/module-info.java", "module acme {}");
    write("src/acme/model/Cell.java", "package acme.model; " + annotated + "Cell(long a) {}");
    write("src/acme/Pair.java", "package acme; " + annotated + "Pair(int a, short b) {}");
    write("src/acme/Unused.java", "This is not Java.");
    write("src/acme/input.txt", "five!");
    write("options", "# The jars\n-cp 'lib/*'\n");
    write(
        "src/acme/solver.java",
        """
        package acme;

        import acme.model.Cell;
        import dev.mpirecords.type.MpiType;

        class Helper {}

        public class Solver {
          public static void main(String... args) throws Exception {
            IO.println(MpiType.of(Cell.class).extent() + " " + PairMpi.TYPE.extent());
            IO.println(Solver.class.getResourceAsStream("input.txt").readAllBytes().length);
            System.exit(new lib.Six().n);
          }
        }
        """);

    Outcome outcome = run("run", "-n", "1", "@options", "--source", "25", "src/acme/solver.java");

    assertThat(outcome.lines()).startsWith("8 8", "5");
    assertThat(outcome.exitCode()).isEqualTo(6);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lib", "options", "src");
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  @Test
  void errorsAreShownOnceWithTheUsersLines() throws IOException {
    write("Bad.java", "import no.Such;\nvoid main() {}\n");

    Outcome outcome = run("run", "-n", "2", "Bad.java");

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.lines())
        .containsExactly(
            "Bad.java:1: error: package no does not exist",
            "import no.Such;",
            "         ^",
            "mpi-records: Bad.java does not compile, so no rank was started.");
    assertThat(folder.toFile().list()).containsExactly("Bad.java");
  }

  @Test
  @Tag("slow")
  void whatCannotRunIsExplained() throws IOException {
    write("Job.java", Files.readString(SUM).replace("long terms,", "Thread terms,"));
    assertThat(run("run", "-n", "2", "Job.java").output())
        .startsWith("Job.java:7: error: [MpiUnsupportedType]");
    write("Open.java", "void main() {\n");
    assertThat(run("run", "-n", "2", "Open.java").output())
        .startsWith("Open.java:1: error: reached end of file");
    write("Line.java", "void main() { oops(); }\n");
    assertThat(run("run", "-n", "2", "Line.java").lines())
        .containsSequence("void main() { oops(); }", "              ^");
    write("Idle.java", "class Idle { private void main() {} }");
    assertThat(run("run", "-n", "2", "Idle.java").output()).contains("has no main method");
    Files.write(folder.resolve("Latin.java"), new byte[] {'/', '/', (byte) 0xfc});
    assertThat(run("run", "-n", "2", "Latin.java").output()).contains("is not in UTF-8");
    assertThat(run("run", "-n", "2", "None.java").output()).contains("There is no file");
  }

  @Test
  @Tag("slow")
  @Timeout(90)
  void stoppingRunRemovesTheJar() throws IOException, InterruptedException {
    write("Nap.java", "void main() throws Exception { IO.println(1); Thread.sleep(120_000); }");
    Process run = Cli.command("run", "-n", "1", "Nap.java").directory(folder.toFile()).start();
    try {
      assertThat(run.inputReader().readLine()).isEqualTo("1");
      assertThat(folder.toFile().list()).hasSize(2);
      run.toHandle().destroy();
      run.waitFor();
      assertThat(folder.toFile().list()).containsExactly("Nap.java");
    } finally {
      Jobs.kill(run);
    }
  }

  @Test
  @Tag("slow")
  void theCommandOfADryRunWorks() {
    Outcome dryRun = run("run", "-n", "2", "--dry-run", SUM.toString(), "10").assertSuccess();

    assertThat(dryRun.lines().getFirst()).contains(folder.toFile().list()[0], "Delete it");
    assertThat(Outcome.of("sh", "-c", dryRun.lines().getLast()).assertSuccess().lines())
        .containsExactly("2 ranks found Total[terms=10, sum=55]");
  }

  @Test
  @Tag("slow")
  void plainJavaAndJshellPointToTheCommand() throws IOException {
    String code =
        """
        @dev.mpirecords.annotation.MpiSerializable record Total(long sum) {}
        void main() { dev.mpirecords.type.MpiType.of(Total.class); }
        """;
    String file = write("Plain.java", code);
    String script = write("script.jsh", code + "main()\n/exit\n");
    String jshell = Path.of(Jobs.java()).resolveSibling("jshell").toString();

    assertThat(Outcome.of(Jobs.java(), "-cp", CLASS_PATH, file).output())
        .contains("mpi-records run -n 2 " + file);
    assertThat(
            Outcome.of(
                    jshell,
                    "-J-Djava.util.prefs.userRoot=" + folder,
                    "--class-path",
                    CLASS_PATH,
                    script)
                .output())
        .contains("mpi-records run -n 2 Program.java");
  }
}
