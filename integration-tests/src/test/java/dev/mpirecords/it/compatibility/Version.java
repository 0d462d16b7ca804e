package dev.mpirecords.it.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A compiled copy of the product, in the folders that Maven uses. */
record Version(Path root) {
  static final String RELEASE = "54fca7d";

  private static final List<String> LIBRARIES = List.of("annotations", "runtime", "junit");
  private static final List<String> MODULES =
      Stream.concat(LIBRARIES.stream(), Stream.of("processor")).toList();

  static Version today() {
    return new Version(MpiUnderTest.projectRoot());
  }

  /** Built from git's history on first use, and kept until {@code mvn clean}. */
  static synchronized Version release() throws IOException {
    Path target = today().root.resolve("integration-tests/target");
    Path kept = target.resolve("release-" + RELEASE);
    if (!Files.exists(kept)) {
      Version fresh = new Version(Files.createTempDirectory(target, "release"));
      fresh.checkOutRelease();
      fresh.build();
      Files.move(fresh.root, kept);
    }
    return new Version(kept);
  }

  private void checkOutRelease() throws IOException {
    String archive = root.resolve("sources.tar").toString();
    Outcome git =
        Outcome.of("git", "-C", today().root.toString(), "archive", "-o", archive, RELEASE);
    assertThat(git.exitCode())
        .as(
            "%sThese tests need the history. In a shallow clone, git fetch --unshallow.",
            git.output())
        .isZero();
    Outcome.of("tar", "-xf", archive, "-C", root.toString()).assertSuccess();
    // AutoService only registers the processor, which is called by name here.
    Path processor = sourcesOf("processor").resolve("dev/mpirecords/processor/MpiProcessor.java");
    Files.writeString(processor, Files.readString(processor).replaceAll(".*AutoService.*", ""));
  }

  private void build() throws IOException {
    List<Path> modulePath = new ArrayList<>(dependencies());
    modulePath.removeIf(
        jar -> !jar.getFileName().toString().matches("(jspecify|junit|opentest4j|apiguardian).*"));
    for (String module : LIBRARIES) {
      modulePath.add(
          Javac.compile(sourcesOf(module), classesOf(module), "-p", Javac.path(modulePath)));
    }
    Javac.compile(sourcesOf("processor"), classesOf("processor"), "-cp", Javac.path(classPath()));
  }

  private Path sourcesOf(String module) {
    return root.resolve(module + "/src/main/java");
  }

  private Path classesOf(String module) {
    return root.resolve(module + "/target/classes");
  }

  /** The jars of other projects that the tests have. */
  static List<Path> dependencies() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(entry -> entry.toString().endsWith(".jar"))
        .filter(jar -> !jar.getFileName().toString().startsWith("mpi-records"))
        .toList();
  }

  private List<Path> classPath(Path... more) {
    List<Path> entries = new ArrayList<>(List.of(more));
    MODULES.forEach(module -> entries.add(classesOf(module)));
    entries.addAll(dependencies());
    return entries;
  }

  Api api() throws IOException {
    Set<String> packages = new HashSet<>();
    for (String module : LIBRARIES) {
      byte[] descriptor = Files.readAllBytes(classesOf(module).resolve("module-info.class"));
      ModuleDescriptor.read(ByteBuffer.wrap(descriptor)).exports().stream()
          .filter(export -> !export.isQualified())
          .forEach(export -> packages.add(export.source()));
    }
    return new Api(LIBRARIES.stream().map(this::classesOf).toList(), packages);
  }

  /** Compiles a user's code with this version's processor, which gets a JVM of its own. */
  Path compile(Path sources, Path classes, Path... libraries) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-processor",
                "dev.mpirecords.processor.MpiProcessor",
                "-cp",
                Javac.path(classPath(libraries)),
                "-d",
                classes.toString()));
    Javac.filesUnder(sources, ".java").forEach(file -> command.add(file.toString()));
    Outcome.of(new ProcessBuilder(command)).assertSuccess();
    return classes;
  }

  /** A user's program on this version's runtime, with no other version in reach. */
  Program program(Path classes, String main, String... arguments) {
    return Program.java(
        List.of("-XX:TieredStopAtLevel=1", "-cp", Javac.path(classPath(classes))), main, arguments);
  }
}
