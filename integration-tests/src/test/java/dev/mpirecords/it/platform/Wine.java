package dev.mpirecords.it.platform;

import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Windows of its own, with a JDK 24 and our classes on its drive C. It has no MPI yet. */
final class Wine implements AutoCloseable {
  private static final Path TOOLS = MpiUnderTest.projectRoot().resolve(".tools");
  private static final String JDK = onDriveZ(TOOLS.resolve("windows-jdk/Library/lib/jvm"));
  private static final int MAJOR_VERSION_OFFSET = 7;
  private static final byte JAVA_24 = 68;

  private final Path prefix;
  private final List<String> classPath = new ArrayList<>(List.of("C:\\classes"));

  Wine(Path prefix) throws IOException {
    this.prefix = prefix;
    // Wine may pose as Windows 7, on which MS-MPI refuses MPI_THREAD_MULTIPLE.
    run(Map.of(), List.of("winecfg", "-v", "win10")).assertSuccess();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry).toAbsolutePath();
      if (!path.startsWith(MpiUnderTest.projectRoot())) {
        classPath.add(onDriveZ(path));
      } else if (Files.isDirectory(path)) {
        copyForJava24(path, file("classes"));
      } else {
        try (FileSystem jar = FileSystems.newFileSystem(path)) {
          copyForJava24(jar.getPath("/"), file("classes"));
        }
      }
    }
    // The default source of random numbers lists network adapters, with a call that Wine lacks.
    Files.writeString(file("security"), "security.provider.1=SunMSCAPI\nsecurity.provider.2=SUN\n");
    // The command prints with this class of Java 25.
    copyForJava24(
        Path.of(URI.create("jrt:/java.base/java/lang/IO.class")), file("patch/java/lang/IO.class"));
  }

  private static String onDriveZ(Path path) {
    return "Z:" + path.toString().replace('/', '\\');
  }

  /** The host's path of a file on drive C. */
  Path file(String name) {
    return prefix.resolve("drive_c").resolve(name);
  }

  /** Copies files of MS-MPI into a folder on drive C. */
  void install(String folder, String... names) throws IOException {
    for (String name : names) {
      Path target = Files.createDirectories(file(folder)).resolve(name);
      Files.copy(TOOLS.resolve("msmpi/Library/bin").resolve(name), target);
    }
  }

  /** Copies a tree, and changes nothing in a class but the version that it says it needs. */
  static void copyForJava24(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path source : tree.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(source);
        if (source.toString().endsWith(".class") && bytes[MAJOR_VERSION_OFFSET] > JAVA_24) {
          bytes[MAJOR_VERSION_OFFSET] = JAVA_24;
        }
        Path target = to.resolve(from.relativize(source).toString());
        Files.createDirectories(target.getParent());
        Files.write(target, bytes);
      }
    }
  }

  /** Takes options, the main class and its arguments. */
  Outcome java(Map<String, String> variables, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                JDK + "\\bin\\java.exe",
                "-ea",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // Wine lacks calls about processor groups, which the JVM warns of.
                "-XX:-PrintWarnings",
                "--enable-preview",
                "--enable-native-access=ALL-UNNAMED",
                "--class-path",
                String.join(";", classPath)));
    command.addAll(arguments);
    return run(variables, command);
  }

  /** Runs one line in cmd, from a batch file, so that nothing but cmd reads its quotes. */
  Outcome batch(String line) throws IOException {
    Files.writeString(
        file("line.cmd"), "@echo off\r\ncall " + line + "\r\nexit /b %errorlevel%\r\n");
    return run(
        Map.of(
            "JAVA_HOME",
            JDK,
            "JDK_JAVA_OPTIONS",
            "-XX:-PrintWarnings --enable-preview --patch-module=java.base=C:\\patch"
                + " -Djava.security.properties=C:\\security"),
        List.of("cmd", "/c", "C:\\line.cmd"));
  }

  private Outcome run(Map<String, String> variables, List<String> command) {
    ProcessBuilder wine = process("wine");
    wine.command().addAll(command);
    wine.environment().putAll(variables);
    return Outcome.of(wine, Duration.ofMinutes(3));
  }

  private ProcessBuilder process(String... command) {
    ProcessBuilder process = new ProcessBuilder(command).directory(prefix.toFile());
    Map<String, String> variables = process.environment();
    variables.keySet().retainAll(List.of("PATH"));
    variables.put("HOME", prefix.toString());
    variables.put("WINEPREFIX", prefix.toString());
    variables.put("WINEDEBUG", "-all");
    // Otherwise Wine offers to download two components, and writes menus into the home folder.
    variables.put("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    variables.put("LC_ALL", "C.UTF-8");
    variables.put("MSMPI_DISABLE_SOCK", "1");
    variables.put("MSMPI_DISABLE_ND", "1");
    return process;
  }

  /** Ends the processes of this prefix, and no others. */
  @Override
  public void close() {
    var _ = Outcome.of(process("wineserver", "--kill"));
  }
}
