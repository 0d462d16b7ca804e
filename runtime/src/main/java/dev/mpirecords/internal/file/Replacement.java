package dev.mpirecords.internal.file;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.codec.Schema;
import dev.mpirecords.internal.file.format.Places;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** An empty draft beside a file, which takes the file's place in one step, or is deleted. */
final class Replacement implements Closeable {
  private static final int MOST_LINKS = 40;
  private static final int LONGEST_NAME_KEPT = 100;

  private final Path target;
  private final Path folder;
  final Path draft;

  Replacement(Path path) throws IOException {
    target = behindLinks(path.toAbsolutePath());
    if (Files.exists(target)) {
      Places.requireFile(target);
      if (!Files.isWritable(target)) {
        throw new MpiFileException(
            "it is read-only. Change its permissions, or give another name.");
      }
    }
    folder = Places.folderOf(target);
    if (!Files.isWritable(folder)) {
      throw new MpiFileException(
          "there is no permission to make a file in " + folder + ". Give another folder.");
    }
    String prefix = draftPrefix();
    deleteLeftovers(prefix);
    String unique = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    draft = Files.createFile(folder.resolve(prefix + unique));
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (old != null && Files.exists(target)) {
      keepPermissions(old);
    }
  }

  /** Writing to a link changes what it points at, even if that does not exist yet. */
  private static Path behindLinks(Path path) throws IOException {
    Path found = path;
    for (int links = 0; Files.isSymbolicLink(found); links++) {
      if (links == MOST_LINKS) {
        throw new MpiFileException("its symbolic links form a loop. Remove one.");
      }
      found = found.resolveSibling(Files.readSymbolicLink(found));
    }
    return found;
  }

  /** In ASCII, since the locale may be unable to spell the file's own name. */
  private String draftPrefix() {
    String escaped = target.toUri().getRawPath();
    String name = escaped.substring(escaped.lastIndexOf('/') + 1);
    boolean fits = name.length() <= LONGEST_NAME_KEPT;
    return "." + (fits ? name : Long.toHexString(Schema.fingerprint(List.of(name)))) + ".partial-";
  }

  /** The drafts of killed jobs, and the lock files that Open MPI made beside them. */
  private void deleteLeftovers(String prefix) throws IOException {
    Pattern leftover = Pattern.compile(Pattern.quote(prefix) + "\\p{XDigit}{16}([.-].*)?");
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            folder, file -> leftover.matcher(String.valueOf(file.getFileName())).matches())) {
      for (Path file : files) {
        try {
          Files.delete(file);
        } catch (IOException _) {
          // One that is another user's must not stop this write.
        }
      }
    }
  }

  private void keepPermissions(PosixFileAttributeView old) {
    try {
      Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
    } catch (IOException _) {
      // Some file systems give all files the same.
    }
  }

  /** Call it once the draft is on the disk. */
  void commit() throws IOException {
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    } catch (IOException _) {
      // Not every system can flush a folder. After a crash, the name has one whole file or the
      // other.
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(draft);
  }
}
