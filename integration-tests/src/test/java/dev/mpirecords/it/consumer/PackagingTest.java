package dev.mpirecords.it.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PackagingTest extends ConsumerTest {
  @Test
  void onlyTheProductIsInstalled() {
    assertThat(group().toFile().list())
        .extracting(name -> name.replace("mpi-records-", ""))
        .containsExactlyInAnyOrder(
            "parent", "bom", "annotations", "runtime", "processor", "junit", "cli");
  }

  @ParameterizedTest
  @ValueSource(strings = {"annotations", "runtime", "processor", "junit", "cli"})
  void aModuleComesWithSourcesAndJavadoc(String module) throws IOException {
    assertThat(entries(module, "-sources")).anyMatch(name -> name.endsWith(".java"));
    assertThat(entries(module, "-javadoc")).contains("index.html");
  }

  @Test
  @Tag("all")
  void aSecondBuildInAnotherFolderAndTimeZoneGivesTheSameJars() throws IOException {
    Installation.copyWorkingTree(project.folder());
    project.run("TZ=Asia/Tokyo mvn verify -Dmaven.test.skip=true -pl junit,cli -am");

    for (String module : List.of("annotations", "runtime", "processor", "junit", "cli")) {
      for (String classifier : List.of("", "-sources", "-javadoc")) {
        Path installed = jar(module, classifier);
        assertThat(project.folder().resolve(module, "target").resolve(installed.getFileName()))
            .hasSameBinaryContentAs(installed);
      }
    }
  }

  @Test
  @Tag("slow")
  void theJavadocHasOnlyExportedPackages() throws IOException {
    assertThat(entries("runtime", "-javadoc"))
        .filteredOn(name -> name.endsWith("/package-summary.html"))
        .map(name -> name.replaceAll(".*dev/mpirecords/|package-summary.html", ""))
        .containsExactlyInAnyOrder(
            "", "datatype/", "error/", "file/", "pattern/", "type/", "type/spi/", "window/");
  }

  @Test
  @Tag("slow")
  void thePageOfCommunicatorLinksToTheVerbsThatItInherits() throws IOException {
    try (ZipFile jar = open("runtime", "-javadoc")) {
      ZipEntry page = jar.getEntry("dev.mpirecords/dev/mpirecords/Communicator.html");
      assertThat(new String(jar.getInputStream(page).readAllBytes(), UTF_8))
          .contains(
              "PointToPoint.html#send(",
              "Collectives.html#broadcast(",
              "Reductions.html#allReduce(");
    }
  }

  private Path group() {
    return project.installation().repository().resolve("dev/mpirecords");
  }

  private Path jar(String module, String classifier) {

    String version = System.getProperty("project.version");
    return group()
        .resolve(
            "mpi-records-%1$s/%2$s/mpi-records-%1$s-%2$s%3$s.jar"
                .formatted(module, version, classifier));
  }

  private ZipFile open(String module, String classifier) throws IOException {
    return new ZipFile(jar(module, classifier).toFile());
  }

  private List<String> entries(String module, String classifier) throws IOException {
    try (ZipFile jar = open(module, classifier)) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }
}
