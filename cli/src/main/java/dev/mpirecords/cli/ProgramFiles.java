package dev.mpirecords.cli;

import dev.mpirecords.error.MpiSetupException;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * Finds the jars that a java command takes classes from, and refuses what no AOT cache can hold.
 */
final class ProgramFiles {
  static final String CLASS_PATH = "-cp|-classpath|--class-path|-Djava.class.path";
  private static final String MODULE_PATH = "-p|--module-path";

  private final Set<Path> jars = new LinkedHashSet<>();

  private ProgramFiles() {}

  /** Takes java's arguments up to the main class, jar or module. A jar need not exist. */
  static Set<Path> of(List<String> arguments) throws IOException {
    ProgramFiles files = new ProgramFiles();
    List<String> words = new ArrayList<>(JvmFlags.inEnvironment());
    words.addAll(arguments);
    boolean fromModule = words.stream().anyMatch(word -> word.matches(JvmFlags.MAIN_MODULE));
    String classPath = System.getenv().getOrDefault("CLASSPATH", fromModule ? null : ".");
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (word.matches("(?s)(@|-XX:VMOptionsFile=).*")) {
        throw new MpiSetupException(
            "--aot-cache cannot tell which jars %s names, and so whether they have changed. Put its options on the command line."
                .formatted(word));
      }
      String name = JvmFlags.nameOf(word);
      String value = JvmFlags.valueAt(words, i);
      if (name.matches(CLASS_PATH + "|-jar")) {
        classPath = value;
      } else if (name.matches(MODULE_PATH)) {
        files.addModulePath(value);
      } else if (word.startsWith("-javaagent:")) {
        files.addClassPath(name.substring("-javaagent:".length()));
      } else if (word.startsWith("-Xbootclasspath/a:")) {
        files.addClassPath(word.substring("-Xbootclasspath/a:".length()));
      }
    }
    if (classPath != null) {
      files.addClassPath(classPath);
    }
    return files.jars;
  }

  /** Reads a class path as java does, {@code lib/*} included. */
  static List<Path> entriesOf(String classPath) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      // Windows has no Path with a star in it.
      File file = new File(entry).getAbsoluteFile();
      if (file.getName().equals("*")) {
        filesIn(Path.of(file.getParent())).stream()
            .filter(jar -> jar.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
            .forEach(entries::add);
      } else {
        entries.add(Path.of(entry).toAbsolutePath());
      }
    }
    return entries;
  }

  private void addClassPath(String classPath) throws IOException {
    for (Path entry : entriesOf(classPath)) {
      add(entry);
    }
  }

  private void addModulePath(String entries) throws IOException {
    for (String entry : entries.split(File.pathSeparator, -1)) {
      Path path = Path.of(entry).toAbsolutePath();
      if (Files.isDirectory(path) && !isModule(path)) {
        for (Path file : filesIn(path)) {
          if (isModule(file)) {
            add(file);
          }
        }
      } else {
        add(path);
      }
    }
  }

  private static boolean isModule(Path path) {
    return path.toString().endsWith(".jar") || Files.exists(path.resolve("module-info.class"));
  }

  private void add(Path path) throws IOException {
    if (!filesIn(path).isEmpty()) {
      throw new MpiSetupException(
          "--aot-cache needs the program in jars, since the JDK caches no class from a folder, but %s is one. Pack it with: jar --create --file app.jar -C %s ."
              .formatted(path.normalize(), RunCommand.quoted(path.normalize().toString())));
    }
    if (jars.add(path) && Files.isRegularFile(path)) {
      Path jar = path.toRealPath();
      for (String url : manifestClassPath(jar)) {
        String name = url.replaceFirst("^file:", "").replace("+", "%2B");
        add(jar.resolveSibling(URLDecoder.decode(name, StandardCharsets.UTF_8)).normalize());
      }
    }
  }

  private static List<String> manifestClassPath(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      String urls =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      return urls == null || urls.isBlank() ? List.of() : List.of(urls.strip().split("\\s+"));
    } catch (ZipException _) {
      // java passes over an entry that is no jar.
      return List.of();
    }
  }

  static List<Path> filesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
