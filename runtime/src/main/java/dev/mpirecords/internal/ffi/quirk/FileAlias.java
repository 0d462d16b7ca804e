package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.launch.WindowsHost;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A name that every MPI can open: the path itself, or a link to it in the temporary folder. That
 * avoids {@link Quirk#COLON_NAMES_A_DRIVER} and {@link Quirk#LONG_PATH_ABORTS}, and leaves the
 * encoding of other characters to the JDK.
 */
public record FileAlias(String name, boolean isLink) implements Closeable {
  private static final Pattern PLAIN = Pattern.compile("[ -~&&[^:]]{1,200}");
  private static final int WINDOWS_MAX_PATH = 260;

  public static FileAlias of(Path file) throws IOException {
    Path whole = file.toAbsolutePath();
    if (WindowsHost.IS_THIS) {
      return new FileAlias(withoutLengthLimit(whole), false);
    }
    if (PLAIN.matcher(whole.toString()).matches()) {
      return new FileAlias(whole.toString(), false);
    }
    Path link = Path.of(System.getProperty("java.io.tmpdir"), "mpi-records-" + UUID.randomUUID());
    if (!PLAIN.matcher(link.toString()).matches()) {
      throw new IOException(
          "MPI needs a plainer name for this file, and java.io.tmpdir has none to offer. Set it to a short path in ASCII with no colon.");
    }
    return new FileAlias(Files.createSymbolicLink(link, whole).toString(), true);
  }

  /** MS-MPI takes UTF-8 and drive letters, but past 259 characters only this form of a path. */
  private static String withoutLengthLimit(Path whole) {
    String name = whole.normalize().toString();
    if (name.length() < WINDOWS_MAX_PATH) {
      return name;
    }
    return name.startsWith("\\\\") ? "\\\\?\\UNC" + name.substring(1) : "\\\\?\\" + name;
  }

  /** An open file needs its name no longer. */
  @Override
  public void close() throws IOException {
    if (isLink) {
      Files.delete(Path.of(name));
    }
  }
}
