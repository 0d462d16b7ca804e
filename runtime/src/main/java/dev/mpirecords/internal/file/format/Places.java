package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Says what is wrong with a path. MPI gives one error for several causes, or none. */
public final class Places {
  private Places() {}

  public static Path folderOf(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.notExists(folder)) {
      throw new MpiFileException(
          "the folder " + folder + " does not exist. Create it, or correct the path.");
    }
    if (!Files.isDirectory(folder)) {
      throw new MpiFileException(
          folder + " is no folder, or there is no permission to reach it. Give another folder.");
    }
    return folder;
  }

  public static void requireFile(Path path) {
    if (!Files.isRegularFile(path)) {
      throw new MpiFileException(
          "it is a " + (Files.isDirectory(path) ? "folder" : "device or pipe") + ". Name a file.");
    }
  }

  public static void requireReadable(Path path) {
    try {
      path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
    } catch (NoSuchFileException _) {
      throw new MpiFileException(
          "the file does not exist in "
              + folderOf(path)
              + ". Give the path of one that every rank can see.");
    } catch (AccessDeniedException _) {
      throw new MpiFileException(
          "there is no permission to read it. Change its permissions, or those of its folders.");
    } catch (IOException e) {
      throw new MpiFileException(e.getMessage() + ". Correct the path.");
    }
    requireFile(path);
  }
}
