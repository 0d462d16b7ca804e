package dev.mpirecords.junit;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Stack traces as text, without the frames and threads that are not the user's concern. */
final class Stacks {
  static final String CONTROL_THREAD = "mpi-test-control";

  private static final List<String> HOUSEKEEPING =
      List.of(
          CONTROL_THREAD,
          "Reference Handler",
          "Finalizer",
          "Signal Dispatcher",
          "Notification Thread",
          "Common-Cleaner");

  private Stacks() {}

  static String of(List<Throwable> failures) {
    StringWriter text = new StringWriter();
    failures.forEach(failure -> failure.printStackTrace(new PrintWriter(text)));
    return text.toString()
        .lines()
        .filter(
            line ->
                !line.matches("\\s+at (dev\\.mpirecords\\.junit\\.|java\\.base/.*\\.reflect\\.).*"))
        .collect(Collectors.joining("\n"));
  }

  /** Only a dump to a file includes virtual threads. */
  static String ofAllThreads(Path folder) {
    Path file = folder.resolve("threads-" + ProcessHandle.current().pid());
    try {
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
      return Arrays.stream(Files.readString(file).split("\n\n"))
          .filter(thread -> thread.startsWith("#"))
          .filter(
              thread -> HOUSEKEEPING.stream().noneMatch(name -> thread.contains('"' + name + '"')))
          .collect(Collectors.joining("\n\n"));
    } catch (IOException failure) {
      return "The threads could not be dumped: " + failure;
    }
  }
}
