package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class OneFileTest extends ConsumerTest {
  @BeforeEach
  void saveTheFile() throws IOException {
    project.write("Sum.java", readme.block("One file", "java"));
  }

  @Test
  void theReadmeFileRunsInAFolderWithAnyNameInTheCLocaleAndLeavesNothing() {
    String script =
        """
        unset LANG LC_ALL LC_CTYPE
        folder=$(printf 'gr\\303\\274ne Wiese')
        mkdir "$folder"; mv Sum.java "$folder"; cd "$folder"
        %s
        rm Sum.java; cd ..; rmdir "$folder"
        """
            .formatted(readme.block("One file", "sh"));

    assertThat(project.run(script).output()).isEqualTo(readme.block("One file", "text"));
  }

  @Test
  @Tag("slow")
  void anAotCacheLastsUntilTheSourceChanges() throws IOException {
    String run = "mpi-records run -n 1 --aot-cache sum.aot Sum.java 4";
    Path cache = project.folder().resolve("sum.aot");

    assertThat(project.run(run).lines()).containsExactly("1 ranks found Total[terms=4, sum=10]");
    FileTime made = Files.getLastModifiedTime(cache);
    assertThat(project.run(run).lines()).containsExactly("1 ranks found Total[terms=4, sum=10]");
    assertThat(Files.getLastModifiedTime(cache)).isEqualTo(made);

    project.edit("Sum.java", "ranks found", "ranks FOUND");
    assertThat(project.run(run).lines()).containsExactly("1 ranks FOUND Total[terms=4, sum=10]");
    assertThat(project.folder().toFile().list())
        .containsExactlyInAnyOrder("Sum.java", "sum.aot", "sum.aot.stamp", "sum.aot.classes.jar");
  }
}
