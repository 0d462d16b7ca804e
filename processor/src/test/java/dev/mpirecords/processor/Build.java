package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles sources into a folder as a user's build does, with every warning an error. */
final class Build {
  static final String IMPORTS =
      "import dev.mpirecords.annotation.*; import dev.mpirecords.type.*; import java.util.*; ";

  private final Path folder;
  private final List<Path> files = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>();
  private final List<Processor> processors = new ArrayList<>(List.of(new MpiProcessor()));
  private List<String> pathOptions = List.of();

  Build(Path folder) {
    this.folder = folder;
  }

  /** Adds a class, such as {@code app.Job}, with the usual imports. */
  Build with(String name, String body) {
    int dot = name.lastIndexOf('.');
    String header = dot < 0 ? "" : "package " + name.substring(0, dot) + "; ";
    return withFile(name.replace('.', '/') + ".java", header + IMPORTS + body);
  }

  Build withFile(String name, String text) {
    try {
      Path file = folder.resolve("src").resolve(name);
      Files.createDirectories(file.getParent());
      files.add(Files.writeString(file, text));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Build against(Path classes) {
    libraries.add(classes);
    return this;
  }

  Build andThen(Processor processor) {
    processors.add(processor);
    return this;
  }

  Build withoutProcessor() {
    processors.clear();
    return this;
  }

  Build onModulePath(String path) {
    pathOptions = List.of("--module-path", path);
    return this;
  }

  /** Compiles, and gives the errors and warnings. */
  List<String> messages() {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> collected = new DiagnosticCollector<>();
    StringJoiner classPath =
        new StringJoiner(File.pathSeparator).add(System.getProperty("java.class.path"));
    libraries.forEach(library -> classPath.add(library.toString()));
    List<String> options =
        new ArrayList<>(List.of("-Xlint:all,-processing", "-Werror", "-d", classes().toString()));
    options.addAll(pathOptions.isEmpty() ? List.of("-cp", classPath.toString()) : pathOptions);
    try (var manager = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
      Files.createDirectories(classes());
      var task =
          javac.getTask(
              null, manager, collected, options, null, manager.getJavaFileObjectsFromPaths(files));
      task.setProcessors(processors);
      task.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return collected.getDiagnostics().stream()
        .filter(message -> message.getKind() != Diagnostic.Kind.NOTE)
        .map(Object::toString)
        .toList();
  }

  Path classes() {
    return folder.resolve("classes");
  }

  Path compile() {
    assertThat(messages()).isEmpty();
    return classes();
  }

  /** Compiles, and calls {@code static Object run()} of the class. */
  Object run(String name) throws Exception {
    compile();
    return run(name, Stream.concat(Stream.of(classes()), libraries.stream()).toArray(Path[]::new));
  }

  static Object run(String name, Path... classPath) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    try (var loader = new URLClassLoader(urls.toArray(URL[]::new), Build.class.getClassLoader())) {
      Method run = loader.loadClass(name).getDeclaredMethod("run");
      run.setAccessible(true);
      return run.invoke(null);
    }
  }

  /** Runs a program to its end, and gives what it printed. */
  static String output(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
