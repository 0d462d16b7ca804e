package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.PrimitiveCodecs;
import dev.mpirecords.internal.file.ArrayWriter.Container;
import dev.mpirecords.internal.file.format.Archive;
import dev.mpirecords.internal.file.format.EntryNote;
import dev.mpirecords.internal.file.format.EntryNote.Form;
import dev.mpirecords.internal.file.format.ZipDirectory;
import dev.mpirecords.internal.file.format.ZipMember;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a checkpoint's entries one after the other into a zip archive. */
public final class CheckpointWriter implements Checkpoint.Writer {
  private static final Pattern NAME = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,1000}");

  private final Team team;
  private final MpiFile file;
  private final Path path;
  private final List<ZipMember> members = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private long end;
  private boolean closed;

  /** A checkpoint that lacks an entry must not replace a whole one, even if the body goes on. */
  private @Nullable MpiException failure;

  private CheckpointWriter(Team team, MpiFile file, Path path) {
    this.team = team;
    this.file = file;
    this.path = path.toAbsolutePath();
  }

  public static void run(
      Communicator communicator, Path path, Consumer<? super Checkpoint.Writer> body) {
    SharedFile.write(
        communicator,
        path,
        (team, file) -> {
          CheckpointWriter writer = new CheckpointWriter(team, file, path);
          try {
            Objects.requireNonNull(body, "body").accept(writer);
          } finally {
            writer.close();
          }
          if (writer.failure != null) {
            throw writer.failure;
          }
          if (team.isFirst()) {
            file.write(writer.end, ZipDirectory.write(writer.members, writer.end));
          }
        });
  }

  private synchronized void close() {
    closed = true;
  }

  @Override
  public <T extends @Nullable Object> void value(String name, MpiType<T> type, @Nullable T value) {
    entry(name, () -> single(name, Codec.of(type), value));
  }

  @SuppressWarnings("NullAway") // The type decides whether rank 0's value may be null.
  private <T> void single(String name, Codec<T> type, @Nullable T value) {
    team.requireSame("a value", type);
    try (ArrayWriter array = arrayAt(end, name)) {
      if (type instanceof FixedCodec<T> fixed) {
        array.begin(fixed, List.of(), Blocks.even(1, team.ranks.size()));
        if (team.isFirst()) {
          array.append(fixed, value);
        }
        add(name, EntryNote.of(Form.RECORDS, type.schema()), array);
      } else {
        byte[] bytes = team.isFirst() ? type.encode(value) : new byte[0];
        Blocks parts = team.join(bytes.length);
        array.begin(PrimitiveCodecs.UNSIGNED_BYTE, List.of(parts.total()), parts);
        array.append(bytes);
        add(name, EntryNote.of(Form.ENCODED_VALUE, type.schema()), array);
      }
    }
  }

  @Override
  public void buffer(String name, MpiBuffer<?> buffer) {
    entry(
        name,
        () -> records(name, Buffer.of(buffer).type(), array -> array.buffer(Buffer.of(buffer))));
  }

  @Override
  public void grid(String name, MpiBuffer<?> buffer, Region region) {
    entry(
        name,
        () ->
            records(
                name, Buffer.of(buffer).type(), array -> array.grid(Buffer.of(buffer), region)));
  }

  @Override
  public <T extends @Nullable Object> void list(
      String name, MpiType<T> type, List<? extends T> values) {
    entry(name, () -> sequence(name, Codec.of(type), Objects.requireNonNull(values, "values")));
  }

  private <T> void sequence(String name, Codec<T> type, List<? extends T> values) {
    team.requireSame("a list", type);
    Blocks parts = team.join(values.size());
    if (type instanceof FixedCodec<T> fixed) {
      records(
          name,
          type,
          array -> {
            array.begin(fixed, List.of(parts.total()), parts);
            forEach(values, value -> array.append(fixed, value));
          });
    } else {
      encoded(name, type, values, parts);
    }
  }

  /** Encodes twice, first only to measure, since keeping the bytes would double a rank's part. */
  private <T> void encoded(String name, Codec<T> type, List<? extends T> values, Blocks parts) {
    long[] offset = {0};
    forEach(values, value -> offset[0] += type.encode(value).length);
    Blocks byteParts = team.join(offset[0]);
    offset[0] = byteParts.offset(team.ranks.rank());
    try (ArrayWriter bytes = arrayAt(end, name)) {
      bytes.begin(PrimitiveCodecs.UNSIGNED_BYTE, List.of(byteParts.total()), byteParts);
      try (ArrayWriter offsets =
          arrayAt(startOf(end, name) + bytes.size(), name + Archive.OFFSETS)) {
        // Each value gives its end, and rank 0 the start of all.
        List<Long> counts =
            IntStream.range(0, parts.size())
                .mapToObj(rank -> parts.count(rank) + (rank == 0 ? 1 : 0))
                .toList();
        offsets.begin(PrimitiveCodecs.LONG, List.of(parts.total() + 1), Blocks.of(counts));
        if (team.isFirst()) {
          offsets.append(PrimitiveCodecs.LONG, 0L);
        }
        forEach(
            values,
            value -> {
              byte[] encoding = type.encode(value);
              bytes.append(encoding);
              offset[0] += encoding.length;
              offsets.append(PrimitiveCodecs.LONG, offset[0]);
            });
        add(name, EntryNote.of(Form.ENCODED_LIST, type.schema()), bytes);
        add(
            name + Archive.OFFSETS,
            EntryNote.of(Form.RECORDS, PrimitiveCodecs.LONG.schema()),
            offsets);
      }
    }
  }

  private static <T> void forEach(List<? extends T> values, Consumer<T> action) {
    int index = 0;
    try {
      for (T value : values) {
        action.accept(value);
        index++;
      }
    } catch (MpiValueException e) {
      throw new MpiValueException("in element " + index + ", " + e.getMessage(), e);
    }
  }

  private void records(String name, Codec<?> type, Consumer<ArrayWriter> work) {
    try (ArrayWriter array = arrayAt(end, name)) {
      work.accept(array);
      add(name, EntryNote.of(Form.RECORDS, type.schema()), array);
    }
  }

  private synchronized void entry(@Nullable String name, Runnable work) {
    if (closed) {
      throw new MpiUsageException(
          "The checkpoint " + path + " has ended. Give its entries inside Checkpoint.write.");
    }
    try {
      var _ =
          team.step(
              "write entry \"" + name + "\" of " + path,
              _ -> {
                if (name == null || !NAME.matcher(name).matches()) {
                  throw new MpiUsageException(
                      "that is no name. Give 1 to 1,000 characters, with no control characters.");
                }
                work.run();
                return true;
              });
    } catch (MpiException e) {
      failure = failure == null ? e : failure;
      throw e;
    }
  }

  private ArrayWriter arrayAt(long offset, String name) {
    if (!names.add(name)) {
      throw new MpiUsageException(
          "the name \"" + name + "\" is taken by an earlier entry. Give each its own.");
    }
    return new ArrayWriter(team, file, startOf(offset, name), Container.ZIP);
  }

  private static long startOf(long offset, String name) {
    return offset + ZipMember.stored(name + Archive.SUFFIX, "", 0, 0, 0).localHeader().length;
  }

  private void add(String name, EntryNote note, ArrayWriter array) {
    ZipMember member =
        ZipMember.stored(name + Archive.SUFFIX, note.comment(), array.finish(), end, array.size());
    if (team.isFirst()) {
      file.write(end, member.localHeader());
      members.add(member);
    }
    end = startOf(end, name) + array.size();
  }
}
