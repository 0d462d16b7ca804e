package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiSetupException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments with which a command names types. */
final class TypeArguments {
  @Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      defaultValue = "${env:CLASSPATH:-.}",
      description = "The jars and class folders that hold the types.")
  private String classPath = ".";

  @Parameters(
      arity = "1..*",
      paramLabel = "TYPE",
      description = "A class's full name, such as com.acme.Particle or com.acme.Outer.Inner.")
  private List<String> names = new ArrayList<>();

  /** The named types, which {@code purpose} needs to be fixed-size. */
  List<Named> read(String purpose) throws IOException {
    List<Named> types = new ArrayList<>();
    try (ClassPath classes = new ClassPath(classPath)) {
      for (String name : names) {
        try {
          types.add(TypeReader.read(classes.load(name), purpose));
        } catch (LinkageError | TypeNotPresentException failure) {
          throw unloadable(name, failure);
        }
      }
    }
    return types;
  }

  private static MpiException unloadable(String name, Throwable failure) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    return cause instanceof MpiException explained
        ? explained
        : new MpiSetupException(
            "%s cannot be loaded: %s. The class path must hold every class that it uses, compiled for Java %s or older."
                .formatted(name, cause, Runtime.version().feature()),
            failure);
  }
}
