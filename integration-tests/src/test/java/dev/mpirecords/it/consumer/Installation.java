package dev.mpirecords.it.consumer;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The home folder of a new user who has cloned the working tree from a git URL, and has installed
 * it as the README says. All tests of a run share one.
 */
final class Installation implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  /** The machine's repository saves downloads. It is only read, and never for our snapshots. */
  private static final String MAVEN_SETTINGS =
      """
      <settings>
        <profiles><profile>
          <id>cache</id>
          <repositories><repository>%1$s</repository></repositories>
          <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
        </profile></profiles>
        <activeProfiles><activeProfile>cache</activeProfile></activeProfiles>
      </settings>
      """
          .formatted(
              """
              <id>cache</id>
              <url>%s</url>
              <releases><checksumPolicy>ignore</checksumPolicy></releases>
              <snapshots><enabled>false</enabled></snapshots>
              """
                  .formatted(Path.of(System.getProperty("localRepository", "/nowhere")).toUri()));

  /** Stands in front of the real mvn, which would find the real home folder whatever HOME says. */
  private static final String MAVEN_SCRIPT =
      """
      #!/bin/sh
      PATH=$OUTER_PATH exec mvn -B -ntp -gs "$HOME/.m2/settings.xml" \\
        -Dmaven.repo.local="$HOME/.m2/repository" "$@"
      """;

  private static final String COMMIT_EVERYTHING =
      """
      git init -q
      git add -f .
      git -c user.name=Test -c user.email=test@example.org commit -qm 'The working tree'
      """;

  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private final Path home;
  private String path;

  private Installation(Path home) {
    this.home = home;
    path =
        String.join(
            File.pathSeparator,
            home.resolve("bin").toString(),
            Path.of(System.getProperty("java.home"), "bin").toString(),
            MpiUnderTest.projectRoot().resolve(".tools/gradle/bin").toString(),
            System.getenv("PATH"));
  }

  private void install() throws IOException {
    Project user = new Project(this, home);
    user.write(".m2/settings.xml", MAVEN_SETTINGS);
    user.write("bin/mvn", MAVEN_SCRIPT);
    Files.setPosixFilePermissions(
        home.resolve("bin/mvn"), PosixFilePermissions.fromString("rwx------"));
    user.write(
        ".gradle/gradle.properties",
        """
        org.gradle.daemon=false
        org.gradle.jvmargs=%s
        systemProp.maven.repo.local=%s
        """
            .formatted(QUICK_JVM, repository()));
    Path origin = home.resolve("origin");
    copyWorkingTree(origin);
    run(origin, COMMIT_EVERYTHING).assertSuccess();
    String script =
        "URL=\"file://$HOME/origin\"\n"
            + Page.of(origin.resolve("README.md")).block("Install", "sh")
            + "echo; echo \"$PATH\"";
    path = run(home, script).assertSuccess().lines().getLast();
  }

  /** Copies the files that a commit of everything would hold, as they are now. */
  static void copyWorkingTree(Path target) throws IOException {
    Path root = MpiUnderTest.projectRoot();
    Outcome listing =
        Outcome.of("git", "-C", root.toString(), "ls-files", "-z", "-co", "--exclude-standard");
    for (String name : listing.assertSuccess().output().split("\0", 0)) {
      // Git still lists a file that was deleted since the last commit.
      if (Files.exists(root.resolve(name))) {
        Files.createDirectories(target.resolve(name).getParent());
        Files.copy(root.resolve(name), target.resolve(name), REPLACE_EXISTING);
      }
    }
  }

  Path checkout() {
    return home.resolve("mpi-records");
  }

  Path repository() {
    return home.resolve(".m2/repository");
  }

  Page readme() {
    return Page.of(checkout().resolve("README.md"));
  }

  Page gettingStarted() {
    return page("getting-started.md");
  }

  Page page(String name) {
    return Page.of(checkout().resolve("docs/" + name));
  }

  /** An empty project outside the checkout. */
  Project newProject() throws IOException {
    Path parent = Files.createTempDirectory(home, "project");
    return new Project(this, Files.createDirectory(parent.resolve("hello")));
  }

  /** Runs lines in the user's shell, up to the first that fails. */
  Outcome run(Path folder, String script) {
    ProcessBuilder shell = new ProcessBuilder("bash", "-ec", script).directory(folder.toFile());
    Map<String, String> environment = shell.environment();
    // A git hook that runs the tests would otherwise point our git commands at its own repository.
    environment.keySet().removeAll(List.of("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"));
    environment.put("HOME", home.toString());
    environment.put("GRADLE_USER_HOME", home.resolve(".gradle").toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("MAVEN_OPTS", QUICK_JVM);
    environment.put("OUTER_PATH", System.getenv("PATH"));
    environment.put("PATH", path);
    environment.put("MPIRECORDS_LAUNCHER", MpiUnderTest.launcher().path().toString());
    return Outcome.of(shell, LIMIT);
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  /** Gives tests the installation, which it makes on first use. */
  static final class Resolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Installation.class;
    }

    @Override
    public Installation resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Installation.class, _ -> create(), Installation.class);
    }

    /** A failed installation is left in place, to be looked at. */
    private static Installation create() {
      try {
        Installation fresh = new Installation(Files.createTempDirectory("new user"));
        fresh.install();
        return fresh;
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
