package dev.mpirecords.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/** What every tool that starts ranks needs. */
public final class Jobs {
  private static final int CLEAN_UP_SECONDS = 5;

  private Jobs() {}

  /** The {@code java} of this JVM. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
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

  /** Ends a launcher and everything below it, and waits until the launcher is gone. */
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
  }
}
