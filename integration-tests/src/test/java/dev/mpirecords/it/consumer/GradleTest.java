package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("conda")
final class GradleTest extends ConsumerTest {
  @Test
  void theExampleRunsAndAChangeRecompilesOnlyWhatItTouches() throws IOException {
    project.withExample().write("build.gradle", manual.block("Gradle", "groovy"));
    project.assertRunsExample(manual.block("Gradle", "sh"));
    assertThat(project.folder().resolve("build/install/hello/lib").toFile().list())
        .extracting(jar -> jar.replaceAll("-\\d.*", ""))
        .containsExactlyInAnyOrder("hello.jar", "mpi-records-annotations", "mpi-records-runtime");

    assertThat(recompiledAfterEdit("Particle.java", "byte kind", "short kind"))
        .containsExactlyInAnyOrder("Hello", "Particle", "ParticleMpi");
    assertThat(recompiledAfterEdit("Vec3.java", "double z", "float z"))
        .containsExactlyInAnyOrder("Hello", "Particle", "ParticleMpi", "Vec3", "Vec3Mpi");

    // Stale offsets in ParticleMpi would show here.
    project.assertRunsExample(manual.block("Gradle", "sh").lines().toList().getLast());
  }

  private List<String> recompiledAfterEdit(String file, String before, String after)
      throws IOException {
    long start = System.currentTimeMillis();
    project.edit(Project.EXAMPLE + file, before, after);
    assertThat(project.run("gradle installDist --info").output())
        .contains("Incremental compilation of")
        .doesNotContain("Full recompilation is required");
    File classes =
        project.folder().resolve("build/classes/java/main/dev/mpirecords/samples/hello").toFile();
    return Arrays.stream(classes.listFiles(compiled -> compiled.lastModified() >= start))
        .map(compiled -> compiled.getName().replaceAll("[$.].*", ""))
        .distinct()
        .toList();
  }
}
