package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.file.format.ArrayHeader;
import dev.mpirecords.internal.file.format.Checksum;
import dev.mpirecords.internal.file.format.Dtype;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one array on all ranks. Each writes one stretch from front to back, and rank 0's starts
 * with the header.
 */
final class ArrayWriter implements AutoCloseable {
  enum Container {
    RAW,
    NPY,
    ZIP
  }

  private final Team team;
  private final MpiFile file;
  private final long start;
  private final Container container;
  private final Checksum checksum = new Checksum();
  private final Arena arena = Arena.ofConfined();
  private long size;

  // This rank's stretch, counted from the start.
  private long position;
  private long limit;

  private long chunkBytes;
  private @Nullable MemorySegment chunk;
  private long filled;

  ArrayWriter(Team team, MpiFile file, long start, Container container) {
    this.team = team;
    this.file = file;
    this.start = start;
    this.container = container;
  }

  /** The bytes of the header and of all ranks' items. */
  long size() {
    return size;
  }

  <T> void buffer(Buffer<T> buffer) {
    team.requireSame("a buffer", buffer.type());
    Blocks parts = team.join(buffer.count());
    begin(buffer.type(), List.of(parts.total()), parts);
    Chunks.holding(buffer, false, () -> putAll(buffer));
  }

  private void putAll(Buffer<?> buffer) {
    if (buffer.isNative() && container != Container.ZIP) {
      put(buffer.segment());
      return;
    }
    // In chunks, the checksum finds its bytes in the cache.
    long extent = buffer.type().extent();
    for (long done = 0; done < buffer.byteSize(); done += chunkBytes) {
      long bytes = Math.min(chunkBytes, buffer.byteSize() - done);
      Buffer<?> part = buffer.slice(done / extent, bytes / extent);
      if (buffer.isNative()) {
        put(part.segment());
      } else {
        part.copyOut(chunk(), 0, bytes);
        put(chunk().asSlice(0, bytes));
      }
    }
  }

  <T> void grid(Buffer<T> buffer, Region region) {
    Tiling<T> tiling = Tiling.of(team, buffer, region);
    tiling.requireEachCellOnce(team);
    Blocks shares = Blocks.even(ArrayHeader.product(tiling.shape()), team.ranks.size());
    begin(buffer.type(), tiling.shape(), shares);
    GridExchange.run(team, tiling, false, this::put);
  }

  /** Starts an array whose items the ranks will give in these parts. */
  void begin(FixedCodec<?> type, List<Long> shape, Blocks parts) {
    byte[] header =
        container == Container.RAW ? new byte[0] : ArrayHeader.write(Dtype.of(type.shape()), shape);
    long extent = type.extent();
    long mine = parts.count(team.ranks.rank());
    size = header.length + parts.total() * extent;
    limit = header.length + (parts.offset(team.ranks.rank()) + mine) * extent;
    position = team.isFirst() ? 0 : limit - mine * extent;
    chunkBytes = Chunks.items(extent, Math.max(mine, 1)) * extent;
    if (team.isFirst()) {
      put(arena.allocateFrom(ValueLayout.JAVA_BYTE, header));
    }
  }

  /** Padding stays zero, since every item has the same place in each chunk. */
  <T> void append(FixedCodec<T> type, T value) {
    if (filled == chunkBytes) {
      flush();
    }
    type.write(value, chunk(), filled);
    filled += type.extent();
  }

  void append(byte[] bytes) {
    for (int done = 0; done < bytes.length; ) {
      if (filled == chunkBytes) {
        flush();
      }
      int length = (int) Math.min(bytes.length - done, chunkBytes - filled);
      MemorySegment.copy(bytes, done, chunk(), ValueLayout.JAVA_BYTE, filled, length);
      filled += length;
      done += length;
    }
  }

  private MemorySegment chunk() {
    if (chunk == null) {
      chunk = arena.allocate(chunkBytes, Long.BYTES);
    }
    return chunk;
  }

  private void flush() {
    if (filled > 0) {
      put(chunk().asSlice(0, filled));
      filled = 0;
    }
  }

  private void put(MemorySegment bytes) {
    file.write(start + position, bytes);
    position += bytes.byteSize();
    if (container == Container.ZIP) {
      checksum.add(bytes);
    }
  }

  /** Ends an array in a zip archive, and returns its checksum. It is collective. */
  int finish() {
    flush();
    if (position != limit) {
      throw new MpiUsageException(
          "its values changed while they were written. Keep other threads away from them.");
    }
    return team.checksum(checksum.share(size - limit));
  }

  @Override
  public void close() {
    arena.close();
  }
}
