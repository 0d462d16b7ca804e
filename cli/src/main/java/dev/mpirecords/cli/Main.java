package dev.mpirecords.cli;

import dev.mpirecords.cli.types.ExportCommand;
import dev.mpirecords.cli.types.LayoutCommand;
import dev.mpirecords.error.MpiException;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code mpi-records} command. A subcommand reports a user's error as an MpiException. */
@Command(
    name = "mpi-records",
    description = "Runs and inspects Java programs that use MPI.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      RunCommand.class,
      DoctorCommand.class,
      LayoutCommand.class,
      ExportCommand.class,
      HeaderCommand.class,
      InspectCommand.class
    })
final class Main {
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"mpi-records " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }

  private Main() {}

  static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** Where this command's classes are, with the runtime and the processor among them. */
  static String classPath() {
    return Stream.of("java.class.path", "jdk.module.path")
        .flatMap(name -> Stream.of(System.getProperty(name, "").split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(Collectors.joining(File.pathSeparator));
  }

  static CommandLine commandLine() {
    CommandLine command = new CommandLine(new Main());
    // What run does not know is for java, and so is everything after it.
    Objects.requireNonNull(command.getSubcommands().get("run"))
        .setUnmatchedOptionsArePositionalParams(true)
        .setStopAtPositional(true);
    // Or a launcher's -hosts would be taken for our -h.
    Stream.of("run", "doctor")
        .map(name -> Objects.requireNonNull(command.getSubcommands().get(name)))
        .forEach(launching -> launching.setAllowOptionsAsOptionParameters(true));
    return command
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(Main::explain);
  }

  private static int explain(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (failure instanceof InvalidPathException path) {
      command
          .getErr()
          .printf(
              "mpi-records: %s. File names here are read as %s. For a name that is not ASCII, set LC_ALL=C.UTF-8.%n",
              path.getMessage(), System.getProperty("native.encoding"));
      return 1;
    }
    if (!(failure instanceof MpiException || failure instanceof IOException)) {
      throw failure;
    }
    command
        .getErr()
        .println(
            "mpi-records: " + (failure instanceof MpiException ? failure.getMessage() : failure));
    return 1;
  }
}
