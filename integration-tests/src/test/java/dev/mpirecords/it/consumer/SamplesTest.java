package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.MpiUnderTest;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Only the installed command will do: the tests' own class path has the samples compiled. */
@Tag("all")
final class SamplesTest extends ConsumerTest {
  private static final Path INDEX = MpiUnderTest.projectRoot().resolve("docs/samples.md");

  static List<String> inJavaAlone() {
    return Pattern.compile("\\(\\.\\./(samples/[^)]+(?<!Test)\\.java)\\)")
        .matcher(Page.of(INDEX).text().split("## With other languages", 2)[0])
        .results()
        .map(link -> link.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("inJavaAlone")
  void aSampleOfTheIndexRunsByItsFile(String file) {
    Path clone = project.installation().checkout();
    String command = "mpi-records run -n 3 '%s'".formatted(clone.resolve(file));
    if (file.endsWith("/Sum.java")) {
      command += " 1000";
    } else if (file.endsWith("/WordCount.java")) {
      command += " '%s'".formatted(clone.resolve("README.md"));
    }

    assertThat(project.run(command).output()).isNotBlank();
  }
}
