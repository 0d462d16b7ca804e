package dev.mpirecords.cli.types;

import dev.mpirecords.error.MpiUsageException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The user's classes. They see this command's runtime, whichever one their jars hold. */
final class ClassPath implements AutoCloseable {
  private final String text;
  private final List<String> missing = new ArrayList<>();
  private final URLClassLoader loader;

  /** Reads a class path as {@code java} does, {@code lib/*} included. */
  ClassPath(String text) throws IOException {
    this.text = text;
    List<URL> urls = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      boolean allJars =
          entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*");
      File file = new File(allJars ? entry.substring(0, entry.length() - 1) : entry);
      if (!file.getAbsoluteFile().exists()) {
        missing.add(entry);
      } else if (allJars) {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(file.toPath(), "*.{jar,JAR}")) {
          for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
          }
        }
      } else {
        urls.add(file.toPath().toUri().toURL());
      }
    }
    loader = new URLClassLoader(urls.toArray(URL[]::new), ClassPath.class.getClassLoader());
  }

  /** Finds {@code a.Outer.Inner} as well as {@code a.Outer$Inner}. */
  Class<?> load(String name) {
    StringBuilder binaryName = new StringBuilder(name);
    while (true) {
      try {
        return Class.forName(binaryName.toString(), false, loader);
      } catch (ClassNotFoundException notThisOne) {
        int dot = binaryName.lastIndexOf(".");
        if (dot < 0) {
          throw unknown(name);
        }
        binaryName.setCharAt(dot, '$');
      }
    }
  }

  private MpiUsageException unknown(String name) {
    return new MpiUsageException(
        "There is no class %s on the class path \"%s\". %s"
            .formatted(
                name,
                text,
                missing.isEmpty()
                    ? "Give its full name, such as com.acme.Particle, and its jar or class folder with -cp."
                    : "These entries do not exist: " + String.join(", ", missing)));
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
