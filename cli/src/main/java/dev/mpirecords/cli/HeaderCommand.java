package dev.mpirecords.cli;

import dev.mpirecords.Mailbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "header",
    description =
        "Writes mpi_records_device.h, through which GPU kernels and native threads use a Mailbox.")
final class HeaderCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The file to write, instead of standard output.")
  private @Nullable Path output;

  @Override
  public Integer call() throws IOException {
    if (output == null) {
      IO.print(Mailbox.header());
    } else {
      Files.writeString(output, Mailbox.header());
    }
    return 0;
  }
}
