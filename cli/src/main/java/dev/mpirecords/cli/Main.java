package dev.mpirecords.cli;

import dev.mpirecords.cli.types.ExportCommand;
import dev.mpirecords.cli.types.LayoutCommand;
import dev.mpirecords.error.MpiException;
import java.io.IOException;
import java.util.Objects;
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

  static CommandLine commandLine() {
    CommandLine command = new CommandLine(new Main());
    // What run does not know is for java, and so is everything after it.
    Objects.requireNonNull(command.getSubcommands().get("run"))
        .setUnmatchedOptionsArePositionalParams(true)
        // Or a launcher's -hosts would be taken for our -h.
        .setAllowOptionsAsOptionParameters(true)
        .setStopAtPositional(true);
    return command
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(Main::explain);
  }

  private static int explain(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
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
