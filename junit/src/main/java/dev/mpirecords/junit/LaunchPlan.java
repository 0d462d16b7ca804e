package dev.mpirecords.junit;

import dev.mpirecords.launch.Jobs;
import dev.mpirecords.launch.LauncherChoice;
import dev.mpirecords.launch.Setting;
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
 * What tests must have in common to share a launch, and the command that starts it.
 *
 * @param classes the test class, after the classes that enclose it if it is {@code @Nested}
 */
record LaunchPlan(List<Class<?>> classes, int ranks, List<String> jvmArgs) {
  /** The job, whose ranks will connect to the socket in this folder. */
  ProcessBuilder job(Path folder) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-ea", "-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED"));
    arguments.addAll(Jobs.forwardedSettings());
    String forAllTests = Setting.text("jvmargs");
    if (forAllTests != null) {
      arguments.addAll(List.of(forAllTests.split("\\s+")));
    }
    arguments.addAll(jvmArgs);
    arguments.addAll(
        List.of(
            "-cp",
            classPath(),
            RankMain.class.getName(),
            folder.toString(),
            String.valueOf(ranks)));
    classes.forEach(type -> arguments.add(type.getName()));
    // In a file, the arguments may be of any length and the launcher cannot misread them.
    Path file =
        Files.write(
            folder.resolve("arguments"),
            arguments.stream().map(LaunchPlan::quoted).toList(),
            Charset.forName(System.getProperty("native.encoding")));
    ProcessBuilder job = LauncherChoice.fromSettings().launcher().job();
    job.command().addAll(List.of("-n", String.valueOf(ranks), Jobs.java(), "@" + file));
    return job;
  }

  private static String quoted(String argument) {
    String escaped = argument.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  /** Everything that the test can see here, be it by class path, module path or a tool's loader. */
  private String classPath() {
    List<URL> locations = new ArrayList<>();
    Class<?> test = classes.getLast();
    CodeSource source = test.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      locations.add(source.getLocation());
    }
    for (ClassLoader loader = test.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader withUrls) {
        locations.addAll(List.of(withUrls.getURLs()));
      }
    }
    Set<String> entries = new LinkedHashSet<>();
    for (URL location : locations) {
      if (location.getProtocol().equals("file")) {
        entries.add(Path.of(URI.create(location.toString().replace(" ", "%20"))).toString());
      }
    }
    entries.add(System.getProperty("java.class.path", ""));
    entries.add(System.getProperty("jdk.module.path", ""));
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }
}
