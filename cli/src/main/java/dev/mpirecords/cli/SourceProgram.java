package dev.mpirecords.cli;

import dev.mpirecords.cli.source.Compiled;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Turns a java command that names a source file into one that names a jar and its main class. */
final class SourceProgram {
  /** The options of java that javac needs too. */
  private static final String FOR_COMPILER =
      "-p|--(module-path|add-modules|add-exports|limit-modules|source)";

  private final List<String> options;
  private final List<String> programArguments;
  private final List<String> libraries = new ArrayList<>();
  private final Path file;
  private final Compiled compiled;
  private final PrintWriter errors;

  static boolean isNamedIn(List<String> javaArguments) throws IOException {
    List<String> options = JvmFlags.optionsIn(javaArguments);
    // An @file may name the program, and then what follows is its argument.
    List<String> given = JvmFlags.inEffect(options);
    return options.size() < javaArguments.size()
        && javaArguments.get(options.size()).endsWith(".java")
        && JvmFlags.optionsIn(given).equals(given)
        && given.stream().noneMatch(option -> option.matches(JvmFlags.MAIN_MODULE + "|-jar"));
  }

  /** Compiles the program. */
  SourceProgram(List<String> javaArguments, PrintWriter errors) throws IOException {
    this.errors = errors;
    options = new ArrayList<>(JvmFlags.optionsIn(javaArguments));
    file = Path.of(javaArguments.get(options.size()));
    programArguments = javaArguments.subList(options.size() + 1, javaArguments.size());
    if (!Files.isRegularFile(file)) {
      throw new MpiUsageException(
          "There is no file %s. Check its name and its folder.".formatted(file.toAbsolutePath()));
    }
    List<String> given = JvmFlags.inEffect(options);
    String classPath = System.getenv("CLASSPATH");
    List<String> forCompiler = new ArrayList<>();
    if (given.contains("--enable-preview")) {
      forCompiler.addAll(List.of("--enable-preview", "--source", "" + Runtime.version().feature()));
    }
    for (int i = 0; i < given.size(); i++) {
      String name = JvmFlags.nameOf(given.get(i));
      if (name.matches(ProgramFiles.CLASS_PATH)) {
        classPath = JvmFlags.valueAt(given, i);
      } else if (name.matches(FOR_COMPILER)) {
        forCompiler.addAll(List.of(name, JvmFlags.valueAt(given, i)));
      }
    }
    if (classPath != null) {
      libraries.add(classPath);
    }
    // Last, so that the program gets its own version of a library that this command has too.
    libraries.add(Main.classPath());
    try {
      compiled =
          Compiled.of(
              file,
              ProgramFiles.entriesOf(String.join(File.pathSeparator, libraries)),
              ProgramFiles.entriesOf(Main.classPath()),
              forCompiler,
              errors);
    } catch (IllegalArgumentException badOption) {
      throw new MpiUsageException("The compiler refuses an option. " + badOption.getMessage());
    }
    dropSourceOption();
  }

  /** With it, java would take the main class for a file. */
  private void dropSourceOption() {
    int index = options.indexOf("--source");
    if (index >= 0) {
      options.subList(index, index + 2).clear();
    }
    options.removeIf(option -> option.startsWith("--source="));
  }

  /**
   * The arguments of java, with a jar that is deleted when this command ends.
   *
   * @param keep leaves the jar in place, for a command that is only printed
   */
  List<String> inTemporaryJar(boolean keep) throws IOException {
    String mainClass = compiled.mainClass();
    Path jar = write(sharedFolder());
    if (keep) {
      errors.printf(
          "mpi-records: This command needs %s, which is %s compiled. Delete it afterwards.%n",
          jar, file);
    } else {
      jar.toFile().deleteOnExit();
    }
    // As under java, resources are found beside the sources.
    if (fitsClassPath(compiled.sourceRoot())) {
      libraries.add(compiled.sourceRoot().toString());
    }
    return arguments(jar, mainClass);
  }

  /**
   * The arguments of java, with a jar that stays. It is replaced only if the classes have changed,
   * so that a cache which was made from it stays current.
   */
  List<String> inLastingJar(Path jar) throws IOException {
    String mainClass = compiled.mainClass();
    if (!Files.exists(jar) || !Arrays.equals(Files.readAllBytes(jar), compiled.jar())) {
      Files.move(write(jar.resolveSibling("")), jar, StandardCopyOption.ATOMIC_MOVE);
    }
    return arguments(jar, mainClass);
  }

  private Path write(Path folder) throws IOException {
    return Files.write(
        folder.resolve(".mpi-records-" + UUID.randomUUID() + ".jar"), compiled.jar());
  }

  /** Launchers start every rank in the working folder, whereas each machine has its own /tmp. */
  private Path sharedFolder() {
    return Stream.of(
            Path.of("").toAbsolutePath(),
            compiled.sourceRoot(),
            Path.of(System.getProperty("user.home")),
            Path.of(System.getProperty("java.io.tmpdir")))
        .filter(folder -> Files.isWritable(folder) && fitsClassPath(folder))
        .findFirst()
        .orElseThrow(
            () ->
                new MpiSetupException(
                    "There is no place for the classes of %s. Run it from a folder that you can write to."
                        .formatted(file)));
  }

  private static boolean fitsClassPath(Path folder) {
    return !folder.toString().contains(File.pathSeparator);
  }

  private List<String> arguments(Path jar, String mainClass) {
    List<String> arguments = new ArrayList<>(options);
    // Of several class paths, java takes the last.
    arguments.add("-cp");
    arguments.add(jar + File.pathSeparator + String.join(File.pathSeparator, libraries));
    arguments.add(mainClass);
    arguments.addAll(programArguments);
    return arguments;
  }
}
