package dev.mpirecords.it.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the code of a user of the release, which lies among the resources of this package. */
@Tag("once")
@Tag("debian")
class OldProgramsTest {
  private static final Path SOURCES =
      MpiUnderTest.projectRoot()
          .resolve("integration-tests/src/test/resources/dev/mpirecords/it/compatibility");

  @TempDir static Path folder;
  private static Path oldClasses;
  private static Path oldBytes;
  private static List<String> written;

  @BeforeAll
  static void compileAndEncodeWithTheRelease() throws IOException {
    Version release = Version.release();
    oldClasses = release.compile(SOURCES, folder.resolve("old"));
    oldBytes = Files.createDirectory(folder.resolve("bytes"));
    written = archive(release, oldClasses, "write", oldBytes).assertSuccess().lines();
    assertThat(written).contains("Numbers", "Shape", "cString");
  }

  private static Outcome archive(Version runtime, Path classes, String verb, Path bytes) {
    return Job.withoutLauncher(runtime.program(classes, "user.Archive", verb, bytes.toString()))
        .run();
  }

  @Test
  void theReleasesClassesReadAndWriteItsBytesOnTodaysRuntime() {
    assertThat(archive(Version.today(), oldClasses, "check", oldBytes).assertSuccess().lines())
        .isEqualTo(written);
  }

  @Test
  void theSameSourcesCompileTodayAndReadAndWriteTheReleasesBytes() throws IOException {
    Path classes = Version.today().compile(SOURCES, folder.resolve("new"));

    assertThat(archive(Version.today(), classes, "check", oldBytes).assertSuccess().lines())
        .isEqualTo(written);
  }

  @Test
  void aCursorCopiesAFieldWhoseTypeTheReleaseGenerated(@TempDir Path sources) throws IOException {
    Files.writeString(
        sources.resolve("Copier.java"),
        """
        package user;

        import dev.mpirecords.annotation.*;
        import java.util.List;
        import user.Models.Point;

        @MpiSerializable
        record Copier(int id, Point point, @Length(1) List<Point> path) {
          public static void main(String[] arguments) {
            try (var buffer = CopierMpi.TYPE.allocate(2)) {
              buffer.set(0, new Copier(1, new Point(2, 3), List.of(new Point(4, 5))));
              var cursor = CopierMpi.cursor(buffer);
              cursor.load(0);
              cursor.store(1);
              System.out.println(buffer.get(1));
            }
          }
        }
        """);
    Version today = Version.today();
    today.compile(sources, oldClasses, oldClasses);

    assertThat(
            Job.withoutLauncher(today.program(oldClasses, "user.Copier"))
                .run()
                .assertSuccess()
                .lines())
        .contains("Copier[id=1, point=Point[x=2.0, y=3.0], path=[Point[x=4.0, y=5.0]]]");
  }

  @Test
  void bytesThatDecodeToAnotherValueAreNoticed(@TempDir Path changed) throws IOException {
    for (String name : written) {
      Files.copy(oldBytes.resolve(name), changed.resolve(name));
    }
    byte[] bytes = Files.readAllBytes(changed.resolve("Numbers"));
    bytes[bytes.length - 1] ^= 1;
    Files.write(changed.resolve("Numbers"), bytes);

    Outcome outcome = archive(Version.today(), oldClasses, "check", changed);
    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output()).contains("AssertionError", "[Numbers]");
  }

  @Test
  void aProgramCompiledAgainstTheReleaseRunsOnTodaysRuntime() {
    assertThat(
            Job.of(2, Version.today().program(oldClasses, "user.Exchange"))
                .run()
                .assertSuccess()
                .lines())
        .contains("rank 0 is done", "rank 1 is done");
  }
}
