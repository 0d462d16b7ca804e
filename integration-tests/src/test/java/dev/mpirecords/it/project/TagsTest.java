package dev.mpirecords.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.MpiUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class TagsTest {
  private static final Pattern COMPILES_C =
      Pattern.compile("NativeCompiler\\.(c|sharedLibrary)\\(|\"gc[c]\"");
  private static final Pattern CAN_BE_LEFT_OUT = Pattern.compile("@Tag\\(\"(c|debian|all)\"\\)");

  /** Otherwise {@code ./dev test} would fail for a user who cannot install a compiler. */
  @Test
  void aTestClassThatCompilesCHasATagThatSaysSo() throws IOException {
    List<Path> untagged = new ArrayList<>();
    for (String module : List.of("runtime", "processor", "cli", "integration-tests")) {
      try (Stream<Path> files = Files.walk(MpiUnderTest.projectRoot().resolve(module + "/src"))) {
        for (Path test : files.filter(file -> file.toString().endsWith("Test.java")).toList()) {
          String source = Files.readString(test);
          if (COMPILES_C.matcher(source).find() && !CAN_BE_LEFT_OUT.matcher(source).find()) {
            untagged.add(test);
          }
        }
      }
    }
    assertThat(untagged).as("tests that need the tag c").isEmpty();
  }
}
