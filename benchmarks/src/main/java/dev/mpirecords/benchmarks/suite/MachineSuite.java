package dev.mpirecords.benchmarks.suite;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Suite;
import java.util.ArrayList;
import java.util.List;

/** Names the hardware and the versions behind the figures. */
public final class MachineSuite implements Suite {
  private static final String VERSIONS =
      """
      import mpi4py, numpy, platform, re
      mpi4py.rc.initialize = False
      from mpi4py import MPI
      version = re.search(r"\\d+(\\.\\d+)+", MPI.Get_library_version())[0]
      print(f"{version} (mpi4py {mpi4py.__version__}, NumPy {numpy.__version__}, Python {platform.python_version()})")
      """;

  @Override
  public String run(Lab lab) {
    List<String> libraries = new ArrayList<>();
    lab.libraries()
        .forEach(
            library ->
                libraries.add(
                    "- " + library + ": " + output(library.python().toString(), "-c", VERSIONS)));
    return "- %d cores of %s, %s\n- Java %s, gcc %s\n%s\n"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            output("sed", "-n", "/^model name/{s/.*: //p;q}", "/proc/cpuinfo"),
            System.getProperty("os.name"),
            Runtime.version(),
            output("gcc", "-dumpfullversion"),
            String.join("\n", libraries));
  }

  private static String output(String... command) {
    return Lab.output(new ProcessBuilder(command)).strip();
  }
}
