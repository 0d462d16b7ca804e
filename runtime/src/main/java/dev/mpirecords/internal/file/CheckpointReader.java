package dev.mpirecords.internal.file;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.file.format.Archive;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a checkpoint's entries, and chooses the way to read each. */
public final class CheckpointReader implements Checkpoint.Reader {
  private final Team team;
  private final ByteSource file;
  private final Path path;
  private final Results results;
  private final Archive archive;
  private boolean closed;

  private CheckpointReader(Team team, ByteSource file, Path path, Results results) {
    this.team = team;
    this.file = file;
    this.path = path.toAbsolutePath();
    this.results = results;
    archive = new Archive(team.shared(file));
  }

  public static <R extends @Nullable Object> R run(
      Communicator communicator, Path path, Function<? super Checkpoint.Reader, ? extends R> body) {
    return Results.<R>closedOnFailure(
        results ->
            SharedFile.<R>read(
                communicator,
                path,
                (team, file) -> {
                  CheckpointReader reader = new CheckpointReader(team, file, path, results);
                  try {
                    return Objects.requireNonNull(body, "body").apply(reader);
                  } finally {
                    reader.close();
                  }
                }));
  }

  private synchronized void close() {
    closed = true;
  }

  @Override
  public List<String> names() {
    return archive.names();
  }

  @Override
  public long[] shape(String name) {
    return entry(
        name,
        arena -> {
          StoredEntry entry = open(name, arena);
          return switch (entry.note.form()) {
            case ENCODED_VALUE -> new long[0];
            case ENCODED_LIST ->
                new long[] {open(name + Archive.OFFSETS, arena).header.items() - 1};
            default -> entry.header.shape().stream().mapToLong(Long::longValue).toArray();
          };
        });
  }

  @Override
  public <T extends @Nullable Object> T value(String name, MpiType<T> type) {
    return entry(name, arena -> single(name, Codec.of(type), arena));
  }

  private <T> T single(String name, Codec<T> type, Arena arena) {
    team.requireSame("a value", type);
    StoredEntry entry = open(name, arena);
    FixedCodec<T> fixed = entry.fixedFormOf(type);
    return fixed == null ? EncodedEntries.value(team, entry, type) : entry.as(fixed).value();
  }

  @Override
  public <T> MpiBuffer<T> buffer(String name, MpiType<T> type) {
    return results.add(
        Results.closedOnFailure(
            own ->
                entry(
                    name,
                    arena -> {
                      FixedCodec<T> fixed = Codec.of(type).fixed("A buffer");
                      team.requireSame("a buffer", fixed);
                      return open(name, arena)
                          .as(fixed)
                          .buffer(count -> own.allocate(fixed, count));
                    })));
  }

  @Override
  public <T extends @Nullable Object> List<T> list(String name, MpiType<T> type) {
    return entry(name, arena -> sequence(name, Codec.of(type), arena));
  }

  private <T> List<T> sequence(String name, Codec<T> type, Arena arena) {
    team.requireSame("a list", type);
    StoredEntry entry = open(name, arena);
    FixedCodec<T> fixed = entry.fixedFormOf(type);
    if (fixed == null) {
      return EncodedEntries.list(
          team, entry, () -> open(name + Archive.OFFSETS, arena), type, arena);
    }
    // Users' constructors are to see no damaged values.
    entry.verify();
    return entry.as(fixed).list();
  }

  @Override
  public void grid(String name, MpiBuffer<?> buffer, Region region) {
    var _ = entry(name, arena -> cells(name, Buffer.of(buffer), region, arena));
  }

  private <T> boolean cells(String name, Buffer<T> buffer, Region region, Arena arena) {
    team.requireSame("a grid", buffer.type());
    open(name, arena).as(buffer.type()).grid(buffer, region);
    return true;
  }

  private StoredEntry open(String name, Arena arena) {
    return new StoredEntry(team, file, archive.entry(name), arena);
  }

  private synchronized <R extends @Nullable Object> R entry(String name, Function<Arena, R> work) {
    if (closed) {
      throw new MpiUsageException(
          "The checkpoint " + path + " is closed. Read its entries inside Checkpoint.read.");
    }
    return team.<R>step(
        "read entry \"" + name + "\" of " + path,
        _ -> {
          try (Arena arena = Arena.ofConfined()) {
            return work.apply(arena);
          }
        });
  }
}
