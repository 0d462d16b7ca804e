package dev.mpirecords.internal.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What every tool that starts ranks needs. */
public final class Jobs {
  /**
   * Without these variables, UCX and PSM take over SIGSEGV as they load, and the JVM dies at its
   * first compiled null check.
   */
  public static final Map<String, String> SIGNAL_GUARDS =
      Map.of("UCX_ERROR_SIGNALS", "", "IPATH_NO_BACKTRACE", "1", "HFI_NO_BACKTRACE", "1");

  private static final int CLEAN_UP_SECONDS = 5;

  private Jobs() {}

  /** The {@code java} of this JVM. */
  public static String java() {
    String name = WindowsHost.IS_THIS ? "java.exe" : "java";
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** This JVM's {@code mpirecords.*} properties, as options for another. */
  public static List<String> forwardedSettings() {
    List<String> options = new ArrayList<>();
    for (String name : new TreeSet<>(System.getProperties().stringPropertyNames())) {
      if (name.startsWith("mpirecords.")) {
        options.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    return options;
  }

  /** Ends a launcher and everything below it, and waits until they are gone. */
  public static void kill(Process launcher) {
    List<ProcessHandle> below = launcher.descendants().toList();
    // Ranks go first, so that the launcher reaps them and removes their shared-memory files.
    below.stream()
        .filter(process -> process.children().findAny().isEmpty())
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
    try {
      if (!below.isEmpty()) {
        launcher.waitFor(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    launcher.descendants().forEach(ProcessHandle::destroyForcibly);
    below.forEach(ProcessHandle::destroyForcibly);
    launcher.toHandle().destroyForcibly();
    launcher.onExit().join();
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CLEAN_UP_SECONDS);
    // A process with no command is dead, though whoever adopted it may not have reaped it yet.
    while (below.stream().anyMatch(process -> process.info().command().isPresent())
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }
}
