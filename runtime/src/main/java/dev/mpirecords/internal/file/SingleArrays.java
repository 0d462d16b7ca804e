package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.file.ArrayWriter.Container;
import dev.mpirecords.internal.file.format.ArrayHeader;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.file.format.Converter;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** The files that hold one array: {@code .npy} files, and those with no header. */
public final class SingleArrays {
  private SingleArrays() {}

  public static void writeNpy(Communicator communicator, Path path, MpiBuffer<?> buffer) {
    write(communicator, path, Container.NPY, array -> array.buffer(Buffer.of(buffer)));
  }

  public static void writeNpy(
      Communicator communicator, Path path, MpiBuffer<?> buffer, Region region) {
    write(communicator, path, Container.NPY, array -> array.grid(Buffer.of(buffer), region));
  }

  public static void writeRaw(Communicator communicator, Path path, MpiBuffer<?> buffer) {
    write(communicator, path, Container.RAW, array -> array.buffer(Buffer.of(buffer)));
  }

  private static void write(
      Communicator communicator, Path path, Container container, Consumer<ArrayWriter> work) {
    SharedFile.write(
        communicator,
        path,
        (team, file) -> {
          try (ArrayWriter array = new ArrayWriter(team, file, 0, container)) {
            work.accept(array);
          }
        });
  }

  public static <T> MpiBuffer<T> readNpy(Communicator communicator, Path path, MpiType<T> type) {
    return Results.closedOnFailure(
        results ->
            SharedFile.read(
                communicator,
                path,
                (team, file) -> {
                  FixedCodec<T> fixed = Codec.of(type).fixed("Npy.read");
                  team.requireSame("a buffer", fixed);
                  try (Arena arena = Arena.ofConfined()) {
                    return reader(team, file, fixed, arena)
                        .buffer(count -> results.allocate(fixed, count));
                  }
                }));
  }

  public static <T> void readNpy(
      Communicator communicator, Path path, MpiBuffer<T> buffer, Region region) {
    var _ =
        SharedFile.read(
            communicator,
            path,
            (team, file) -> {
              try (Arena arena = Arena.ofConfined()) {
                Buffer<T> cells = Buffer.of(buffer);
                team.requireSame("a grid", cells.type());
                reader(team, file, cells.type(), arena).grid(cells, region);
                return true;
              }
            });
  }

  private static <T> ArrayReader<T> reader(
      Team team, ByteSource file, FixedCodec<T> type, Arena arena) {
    ArrayHeader header = ArrayHeader.read(team.shared(file));
    Converter converter = header.converterTo(type.shape(), type.toString());
    return new ArrayReader<>(team, file, header, OptionalInt.empty(), type, converter, arena);
  }

  public static <T> MpiBuffer<T> readRaw(
      Communicator communicator, Path path, MpiType<T> type, long skippedBytes) {
    return Results.closedOnFailure(
        results ->
            SharedFile.read(
                communicator,
                path,
                (team, file) -> {
                  FixedCodec<T> fixed = Codec.of(type).fixed("RawFile.read");
                  team.requireSame("a buffer after " + skippedBytes + " bytes", fixed);
                  Blocks shares =
                      Blocks.even(rawCount(file, fixed, skippedBytes), team.ranks.size());
                  int rank = team.ranks.rank();
                  Buffer<T> buffer = results.allocate(fixed, shares.count(rank));
                  file.read(skippedBytes + shares.offset(rank) * fixed.extent(), buffer.segment());
                  return buffer;
                }));
  }

  private static long rawCount(ByteSource file, FixedCodec<?> type, long skippedBytes) {
    if (skippedBytes < 0 || type.extent() == 0) {
      throw new MpiUsageException(
          skippedBytes < 0
              ? "skippedBytes is " + skippedBytes + ". Give 0 or more."
              : type + " takes no bytes, so a file with no header cannot count it. Use Npy.");
    }
    long bytes = file.size() - skippedBytes;
    if (bytes < 0 || bytes % type.extent() != 0) {
      throw new MpiFileException(
          "it has %s bytes, which are not %s skipped bytes and a whole number of %s, of %s bytes each. It is cut short, or has another header or another type."
              .formatted(file.size(), skippedBytes, type, type.extent()));
    }
    return bytes / type.extent();
  }
}
