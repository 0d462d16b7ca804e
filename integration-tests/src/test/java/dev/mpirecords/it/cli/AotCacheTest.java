package dev.mpirecords.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class AotCacheTest {
  private static final String CACHE = "it's $a.aot";
  private static final String LOG_OF_EACH_PROCESS = "-Xlog:class+load:file=loaded-%p";

  private Path folder;

  /** The program's class lies in a jar that only the manifest of app.jar names. */
  @BeforeEach
  void buildTheProgram(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("two words"));
    Files.writeString(
        folder.resolve("manifest"), "Class-Path: code.jar a%20library.jar\nMain-Class: App\n");
    tool("jar", "-cfm", path("app.jar"), path("manifest"));
    tool("jar", "-cf", path("a library.jar"), "-C", folder.toString(), "manifest");
    build("one");
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  /** Keeps the jar's size and date, as a reproducible build may. */
  private void build(String version) throws IOException {
    Files.writeString(
        folder.resolve("App.java"),
        """
        public class App {
          public static void main(String[] arguments) {
            System.out.print("%s\\n");
            System.exit(Integer.parseInt(arguments[0]));
          }
        }
        """
            .formatted(version));
    tool("javac", "-proc:none", "-d", path("classes"), path("App.java"));
    tool("jar", "-c0f", path("code.jar"), "-C", path("classes"), ".");
    Files.setLastModifiedTime(folder.resolve("code.jar"), FileTime.fromMillis(1_000_000));
  }

  private Outcome run(String cache, String... arguments) {
    List<String> command =
        new ArrayList<>(
            Program.java("dev.mpirecords.cli.Main", "run", "-n", "2", "--aot-cache", cache)
                .command());
    command.addAll(List.of(arguments));
    return Outcome.of(new ProcessBuilder(command).directory(folder.toFile()));
  }

  private List<String> runApp() {
    return run(CACHE, LOG_OF_EACH_PROCESS, "-jar", "app.jar", "0").assertSuccess().lines();
  }

  private List<String> logs() {
    return List.of(folder.toFile().list((_, name) -> name.startsWith("loaded-")));
  }

  private List<String> aotFiles() {
    return List.of(folder.toFile().list((_, name) -> name.contains(".aot")));
  }

  @Test
  void theFirstRunMakesTheCacheLaterOnesUseItAndAChangedJarMakesItAgain() throws IOException {
    assertThat(runApp()).containsExactly("one", "one");
    assertThat(aotFiles()).containsExactlyInAnyOrder(CACHE, CACHE + ".stamp");
    FileTime made = Files.getLastModifiedTime(folder.resolve(CACHE));

    List<String> older = logs();
    assertThat(runApp()).containsExactly("one", "one");
    assertThat(logs())
        .filteredOn(log -> !older.contains(log))
        .hasSize(2)
        .allSatisfy(
            log ->
                assertThat(folder.resolve(log))
                    .content()
                    .contains(" App source: shared objects file"));
    assertThat(Files.getLastModifiedTime(folder.resolve(CACHE))).isEqualTo(made);
    assertThat(run(CACHE, "--dry-run", "-Xmx99m", "-jar", "app.jar", "0").output())
        .contains("out of date")
        .doesNotContain("-XX:AOTCache");

    build("two");
    assertThat(runApp()).containsExactly("two", "two");
    assertThat(Files.getLastModifiedTime(folder.resolve(CACHE))).isGreaterThan(made);

    String[] dryRun = {"--dry-run", LOG_OF_EACH_PROCESS, "-jar", "app.jar", "0"};
    assertThat(run(CACHE, dryRun).output()).contains("-XX:AOTCache");
    Files.setLastModifiedTime(folder.resolve("a library.jar"), FileTime.fromMillis(1_000_000));
    assertThat(run(CACHE, dryRun).output()).contains("out of date");
  }

  @Test
  void aFailedRunKeepsItsExitCodeAndLeavesNothing() {
    assertThat(run(CACHE, "-cp", "app.jar", "App", "7").exitCode()).isEqualTo(7);
    assertThat(aotFiles()).isEmpty();
  }

  @Test
  void aJobThatTheJdkCannotCacheRunsAllTheSame() {
    assertThat(run(CACHE, "-Xshare:off", "-jar", "app.jar", "0").assertSuccess().output())
        .contains("cannot be made", "-Xshare")
        .endsWith("\none\none\n");
    assertThat(aotFiles()).isEmpty();
  }

  @Test
  void whatCannotWorkIsRefusedWithTheRemedy() {
    assertThat(run(CACHE, "-cp", "classes", "App", "0").output()).contains("jar --create");
    assertThat(run(CACHE, "@options", "App", "0").output()).contains("on the command line");
    assertThat(run("app.jar", "-jar", "app.jar", "0").output()).contains("is no AOT cache");
    assertThat(run("no/a.aot", "-jar", "app.jar", "0").output()).contains("Make the folder");
  }
}
