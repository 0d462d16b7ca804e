package dev.mpirecords.internal.file.format;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Reads on from one place of a source, in chunks. Use one of its ways of reading at a time. */
public final class Stretch {
  /** Large enough for a parallel file system, and small enough to stay in a processor's cache. */
  public static final int CHUNK_BYTES = 4 << 20;

  private final ByteSource source;
  private final @Nullable Checksum checksum;
  private final Arena arena;
  private long position;
  private MemorySegment chunk = MemorySegment.NULL;

  /** What {@link #take} has read ahead. */
  private MemorySegment ahead = MemorySegment.NULL;

  public Stretch(ByteSource source, long position, boolean summed, Arena arena) {
    this.source = source;
    this.position = position;
    this.arena = arena;
    checksum = summed ? new Checksum() : null;
  }

  public void fill(MemorySegment target) {
    // In chunks, the checksum finds its bytes in the cache.
    long step = checksum == null ? target.byteSize() : CHUNK_BYTES;
    for (long done = 0; done < target.byteSize(); done += step) {
      MemorySegment part = target.asSlice(done, Math.min(step, target.byteSize() - done));
      source.read(position, part);
      position += part.byteSize();
      if (checksum != null) {
        checksum.add(part);
      }
    }
  }

  /** The next bytes, which are valid until the next call. */
  public MemorySegment next(long bytes) {
    if (bytes > chunk.byteSize()) {
      chunk = arena.allocate(bytes, Long.BYTES);
    }
    MemorySegment part = chunk.asSlice(0, bytes);
    fill(part);
    return part;
  }

  public void skip(long bytes) {
    for (long left = bytes; left > 0; left -= CHUNK_BYTES) {
      var _ = next(Math.min(left, CHUNK_BYTES));
    }
  }

  /** For many small pieces, which must all lie inside the source. */
  public byte[] take(int length) {
    byte[] bytes = new byte[length];
    for (int done = 0; done < length; ) {
      if (ahead.byteSize() == 0) {
        ahead = next(Math.min(CHUNK_BYTES, source.size() - position));
      }
      int part = (int) Math.min(length - done, ahead.byteSize());
      MemorySegment.copy(ahead, ValueLayout.JAVA_BYTE, 0, bytes, done, part);
      ahead = ahead.asSlice(part);
      done += part;
    }
    return bytes;
  }

  /** What the bytes so far add to the checksum of the whole source. */
  public int share() {
    return checksum == null ? 0 : checksum.share(source.size() - position);
  }
}
