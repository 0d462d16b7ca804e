package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.file.format.ArrayHeader;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.file.format.Checksum;
import dev.mpirecords.internal.file.format.Converter;
import dev.mpirecords.internal.file.format.Stretch;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.LongFunction;

/**
 * Reads one array on all ranks. Each reads an even share of the file's items, whoever needs them.
 */
final class ArrayReader<T> {
  private final Team team;
  private final ArrayHeader header;
  private final OptionalInt checksum;
  private final FixedCodec<T> type;
  private final Converter converter;
  private final long count;
  private final Stretch share;
  private final Arena arena;

  /** With a checksum, every read ends by comparing it. */
  ArrayReader(
      Team team,
      ByteSource source,
      ArrayHeader header,
      OptionalInt checksum,
      FixedCodec<T> type,
      Converter converter,
      Arena arena) {
    this.team = team;
    this.header = header;
    this.checksum = checksum;
    this.type = type;
    this.arena = arena;
    this.converter = converter;
    if (header.dataBytes() == 0 && header.items() > 0 && type.extent() > 0) {
      // The file's size would set no limit to the memory that they take here.
      throw new MpiFileException("it has items of no bytes. Save text with a width of 1 or more.");
    }
    Blocks shares = Blocks.even(header.items(), team.ranks.size());
    count = shares.count(team.ranks.rank());
    long first = header.length() + shares.offset(team.ranks.rank()) * header.type().size();
    boolean withHeader = team.isFirst() && checksum.isPresent();
    share = new Stretch(source, withHeader ? 0 : first, checksum.isPresent(), arena);
    share.skip(withHeader ? first : 0);
  }

  private boolean isTransposed() {
    return header.fortranOrder() && header.shape().stream().filter(n -> n > 1).count() > 1;
  }

  /** Fills a buffer of this rank's share of the items, in C order. */
  Buffer<T> buffer(LongFunction<Buffer<T>> allocator) {
    Buffer<T> buffer = allocator.apply(count);
    if (isTransposed()) {
      spread(Tiling.evenly(team, buffer, header.shape()));
    } else {
      fill(buffer.segment());
      finish();
    }
    return buffer;
  }

  void grid(Buffer<T> buffer, Region region) {
    Tiling<T> tiling = Tiling.of(team, buffer, region);
    if (!tiling.shape().equals(header.shape())) {
      throw new MpiFileException(
          "it has the shape %s, but the region lies in a grid of %s. Give the file's shape."
              .formatted(header.shape(), tiling.shape()));
    }
    spread(tiling);
  }

  private void spread(Tiling<T> tiling) {
    GridExchange.run(team, isTransposed() ? tiling.transposed() : tiling, true, this::fill);
    finish();
  }

  List<T> list() {
    int length = listLength(count);
    long extent = type.extent();
    if (extent == 0) {
      return length == 0
          ? List.of()
          : Collections.nCopies(length, type.read(MemorySegment.NULL, 0));
    }
    List<T> values = new ArrayList<>(length);
    long step = isTransposed() ? count : Chunks.items(extent, count);
    Buffer<T> chunk = Buffer.over(type, arena.allocate(step * extent, Long.BYTES));
    if (isTransposed()) {
      var _ = buffer(_ -> chunk);
    }
    while (values.size() < length) {
      Buffer<T> part = chunk.slice(0, Math.min(step, length - values.size()));
      if (!isTransposed()) {
        fill(part.segment());
      }
      for (long i = 0; i < part.count(); i++) {
        values.add(part.get(i));
      }
    }
    return values;
  }

  static int listLength(long count) {
    if (count > Integer.MAX_VALUE - 8) {
      throw new MpiFileException(
          "a share of %s elements is too long for a list. Read it as a buffer, or on more ranks."
              .formatted(count));
    }
    return (int) count;
  }

  /** The array's only item, on every rank. */
  T value() {
    if (header.items() != 1) {
      throw new MpiFileException(
          "it has the shape %s, and is no single value. Read it as a buffer, a list or a grid."
              .formatted(header.shapeText()));
    }
    MemorySegment item = arena.allocate(type.extent(), Long.BYTES);
    fill(item.asSlice(0, count * type.extent()));
    finish();
    team.agree();
    team.ranks.broadcast(MpiType.BYTE.wrap(item), 0);
    return type.read(item, 0);
  }

  /** Reads as many items as the target holds. */
  private void fill(MemorySegment target) {
    if (converter instanceof Converter.Copy) {
      share.fill(target);
      return;
    }
    long stored = header.type().size();
    long extent = type.extent();
    for (long done = 0; done < target.byteSize(); ) {
      long items = Chunks.items(stored, (target.byteSize() - done) / extent);
      MemorySegment from = share.next(items * stored);
      for (long i = 0; i < items; i++, done += extent) {
        converter.convert(from, i * stored, target, done);
      }
    }
  }

  private void finish() {
    if (checksum.isPresent()) {
      // A type with no fields has needed none of the bytes.
      share.skip(type.extent() == 0 ? count * header.type().size() : 0);
      Checksum.require(checksum.getAsInt(), team.checksum(share.share()));
    }
  }
}
