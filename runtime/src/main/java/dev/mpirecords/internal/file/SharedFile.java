package dev.mpirecords.internal.file;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.file.format.Places;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Opens one file on every rank, for the time of some work. */
final class SharedFile {
  private SharedFile() {}

  /** The work fills a draft, which replaces the file once every rank has flushed its part. */
  static void write(Communicator communicator, Path path, BiConsumer<Team, MpiFile> work) {
    var _ =
        Team.run(
            communicator,
            "write",
            path,
            team -> {
              try (Replacement replacement = team.isFirst() ? new Replacement(path) : null) {
                // A URI keeps the bytes of a name that the locale cannot spell.
                String uri = replacement == null ? null : replacement.draft.toUri().toString();
                Path draft = Path.of(URI.create(team.fromFirst(uri)));
                if (!Files.exists(draft)) {
                  throw new MpiFileException(
                      "it does not see the files of rank 0. Give a folder that all machines share.");
                }
                try (MpiFile file = MpiFile.open(draft, true)) {
                  team.agree();
                  work.accept(team, file);
                  file.sync();
                }
                team.agree();
                if (replacement != null) {
                  replacement.commit();
                }
                return true;
              }
            });
  }

  static <R extends @Nullable Object> R read(
      Communicator communicator, Path path, BiFunction<Team, ByteSource, R> work) {
    return Team.run(
        communicator,
        "read",
        path,
        team -> {
          Places.requireReadable(path);
          try (MpiFile file = MpiFile.open(path, false)) {
            String size = String.valueOf(file.size());
            if (!team.fromFirst(size).equals(size)) {
              throw new MpiFileException(
                  "it sees another file of that name than rank 0. Give a folder that all machines share.");
            }
            team.agree();
            return work.apply(team, file);
          }
        });
  }
}
