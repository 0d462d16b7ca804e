package dev.mpirecords.junit;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.LauncherChoice;
import dev.mpirecords.internal.launch.Setting;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How to start a launch. Classes with equal plans can share one.
 *
 * @param options for the ranks' JVMs, with the settings and the class path
 */
record LaunchPlan(Launcher launcher, int ranks, List<String> options) {
  static LaunchPlan of(TestClass testClass, int ranks, List<String> jvmArgs) {
    List<String> options =
        new ArrayList<>(List.of("-ea", "-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED"));
    options.addAll(Jobs.forwardedSettings());
    String forAllTests = Setting.text("jvmargs");
    if (forAllTests != null) {
      options.addAll(List.of(forAllTests.split("\\s+")));
    }
    options.addAll(jvmArgs);
    options.addAll(List.of("-cp", classPath(testClass.nesting().getLast())));
    return new LaunchPlan(LauncherChoice.fromSettings().launcher(), ranks, options);
  }

  /** The job, whose ranks will connect to the socket in this folder. */
  ProcessBuilder job(Path folder) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of(RankMain.class.getName(), folder.toString(), String.valueOf(ranks)));
    // In a file, the arguments may be of any length and the launcher cannot misread them.
    Path file =
        Files.write(
            folder.resolve("arguments"),
            arguments.stream().map(LaunchPlan::quoted).toList(),
            Charset.forName(System.getProperty("native.encoding")));
    ProcessBuilder job = launcher.job();
    job.command().addAll(List.of("-n", String.valueOf(ranks), Jobs.java(), "@" + file));
    return job;
  }

  private static String quoted(String argument) {
    String escaped = argument.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  /** Everything that the test can see here, be it by class path, module path or a tool's loader. */
  private static String classPath(Class<?> test) {
    List<URL> locations = new ArrayList<>();
    CodeSource source = test.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      locations.add(source.getLocation());
    }
    for (ClassLoader loader = test.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader withUrls) {
        locations.addAll(List.of(withUrls.getURLs()));
      }
    }
    List<String> own = List.of(System.getProperty("java.class.path", "").split(File.pathSeparator));
    Set<String> entries = new LinkedHashSet<>();
    if (ClassLoader.getSystemClassLoader().equals(test.getClassLoader())) {
      // The same order as here, which is also what a class-data archive insists on.
      entries.addAll(own);
    }
    for (URL location : locations) {
      if (location.getProtocol().equals("file")) {
        entries.add(Path.of(URI.create(location.toString().replace(" ", "%20"))).toString());
      }
    }
    entries.addAll(own);
    entries.add(System.getProperty("jdk.module.path", ""));
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }
}
