package dev.mpirecords.cli.source;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.StreamSupport;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Keeps all that the compiler and the processor write in memory. */
final class MemoryOutput extends ForwardingJavaFileManager<JavaFileManager> {
  private static final LocalDateTime ANY_FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
  private final Path main;

  MemoryOutput(JavaFileManager inputs, SourceFile main) {
    super(inputs);
    this.main = Path.of(main.toUri()).normalize();
  }

  byte[] jar() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, ByteArrayOutputStream> compiled : classes.entrySet()) {
        ZipEntry entry = new ZipEntry(compiled.getKey());
        entry.setTimeLocal(ANY_FIXED_TIME);
        jar.putNextEntry(entry);
        compiled.getValue().writeTo(jar);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, @Nullable FileObject sibling)
      throws IOException {
    String name = className.replace('.', '/') + kind.extension;
    try {
      Written file = new Written(new URI("generated", null, "/" + name, null), kind);
      if (kind == Kind.CLASS) {
        classes.put(name, file.bytes);
      }
      return file;
    } catch (URISyntaxException impossible) {
      throw new IOException(impossible);
    }
  }

  /** The compiler has the main file already, and would take Random.java for the class Random. */
  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    Iterable<JavaFileObject> files = super.list(location, packageName, kinds, recurse);
    return location != StandardLocation.SOURCE_PATH
        ? files
        : StreamSupport.stream(files.spliterator(), false)
            .filter(file -> !Path.of(file.toUri()).normalize().equals(main))
            .toList();
  }

  /** The program runs on the class path, even if it lies in a module's folder. */
  @Override
  public @Nullable JavaFileObject getJavaFileForInput(Location location, String name, Kind kind)
      throws IOException {
    return kind == Kind.SOURCE && name.equals("module-info")
        ? null
        : super.getJavaFileForInput(location, name, kind);
  }

  private static final class Written extends SimpleJavaFileObject {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Written(URI name, Kind kind) {
      super(name, kind);
    }

    @Override
    public OutputStream openOutputStream() {
      return bytes;
    }

    @Override
    public Writer openWriter() {
      return new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(bytes.toByteArray());
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
      return bytes.toString(StandardCharsets.UTF_8);
    }
  }
}
