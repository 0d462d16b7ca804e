package dev.mpirecords.internal.file.format;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A file, or a part of one, that is being read. */
public interface ByteSource {
  long size();

  /** Fills native memory with bytes that lie inside this source. */
  void read(long offset, MemorySegment target);

  /** Reads bytes whose place the file itself has given, as little-endian. */
  default ByteBuffer bytes(long offset, int length, String what) {
    requireInside(offset, length, what);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(length);
      read(offset, memory);
      return ByteBuffer.wrap(memory.toArray(ValueLayout.JAVA_BYTE)).order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  default ByteSource slice(long start, long length, String what) {
    requireInside(start, length, what);
    ByteSource whole = this;
    return new ByteSource() {
      @Override
      public long size() {
        return length;
      }

      @Override
      public void read(long offset, MemorySegment target) {
        whole.read(start + offset, target);
      }
    };
  }

  default void requireInside(long offset, long length, String what) {
    if (offset < 0 || length < 0 || offset > size() || length > size() - offset) {
      throw Damage.found(
          "%s should take %s bytes from byte %s on, but there are only %s bytes in all"
              .formatted(
                  what, Long.toUnsignedString(length), Long.toUnsignedString(offset), size()));
    }
  }
}
