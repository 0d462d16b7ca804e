package dev.mpirecords.it.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.MpiUnderTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("once")
class ManualTest {
  private static final Path ROOT = MpiUnderTest.projectRoot();
  private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([^)#: ]*)(?:#([^)]+))?\\)");

  private static List<Path> filesUnder(String folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(filesUnder("docs", ".md"));
    pages.add(ROOT.resolve("README.md"));
    pages.add(ROOT.resolve("CONTRIBUTING.md"));
    return pages;
  }

  private static String unindented(String code) {
    return code.lines().map(String::strip).collect(joining("\n", "\n", "\n"));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyJavaBlockComesFromACompiledSample(Path page) throws IOException {
    StringBuilder samples = new StringBuilder();
    for (Path source : filesUnder("samples/src", ".java")) {
      samples.append(unindented(Files.readString(source)));
    }
    assertThat(
            JAVA_BLOCK
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .filter(code -> samples.indexOf(unindented(code)) < 0))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndAHeading(Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?s)```.*?```", "").replaceAll("`[^`]*`", "");
    for (MatchResult link : LOCAL_LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as(link.group()).exists();
      if (link.group(2) != null) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(ManualTest::anchor))
            .as(link.group())
            .contains(link.group(2));
      }
    }
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    assertThat(linksIn(ROOT.resolve("README.md"))).containsAll(filesUnder("docs", ".md"));
  }

  @Test
  void theIndexLinksToEverySampleThatHasAMainMethod() throws IOException {
    List<Path> programs = new ArrayList<>();
    for (Path source : filesUnder("samples/src", ".java")) {
      boolean isSnippets = source.getParent().endsWith("manual");
      if (!isSnippets && Files.readString(source).contains("void main(")) {
        programs.add(source);
      }
    }
    assertThat(linksIn(ROOT.resolve("docs/samples.md"))).containsAll(programs);
  }

  private static List<Path> linksIn(Path page) throws IOException {
    return LOCAL_LINK
        .matcher(Files.readString(page))
        .results()
        .map(link -> page.resolveSibling(link.group(1)).normalize())
        .toList();
  }

  private static String anchor(String heading) {
    return heading.replaceAll("[^\\w -]", "").strip().replace(' ', '-').toLowerCase(Locale.ROOT);
  }
}
