package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

final class MavenTest extends ConsumerTest {
  @Test
  void theExampleRunsWithOnlyOurTwoJars() throws IOException {
    project.withExample().write("pom.xml", manual.block("Maven", "xml"));

    project.assertRunsExample(manual.block("Maven", "sh"));

    assertThat(project.folder().resolve("target/dependency").toFile().list())
        .extracting(jar -> jar.replaceAll("-\\d.*", ""))
        .containsExactlyInAnyOrder("mpi-records-annotations", "mpi-records-runtime");
  }

  @Test
  void aShadedJarWithVersionsFromTheBomRuns() throws IOException {
    project.withExample().write("pom.xml", manual.block("One jar with everything", "xml"));

    project.assertRunsExample(manual.block("One jar with everything", "sh"));
  }
}
