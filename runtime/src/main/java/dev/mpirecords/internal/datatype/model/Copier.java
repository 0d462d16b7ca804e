package dev.mpirecords.internal.datatype.model;

import dev.mpirecords.internal.codec.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Copies runs of bytes between a buffer and packed memory.
 *
 * @param gather whether to copy from the buffer, instead of to it
 */
public record Copier(Buffer<?> buffer, MemorySegment packed, boolean gather) {
  /** Copies runs of one size, which lie {@code stride} apart in the buffer. */
  void copy(long offset, long at, long size, long runs, long stride) {
    if (!buffer.hasSegment()) {
      copyBooleans(offset, at, size, runs, stride);
    } else if (gather) {
      copy(buffer.unconfined(), offset, stride, packed, at, size, size, runs);
    } else {
      copy(packed, at, size, buffer.unconfined(), offset, stride, size, runs);
    }
  }

  private static void copy(
      MemorySegment source,
      long from,
      long fromStep,
      MemorySegment target,
      long to,
      long toStep,
      long size,
      long runs) {
    for (long i = 0; i < runs; i++) {
      long read = from + i * fromStep;
      long written = to + i * toStep;
      if (size == Long.BYTES) {
        ValueLayout.OfLong word = ValueLayout.JAVA_LONG_UNALIGNED;
        target.set(word, written, source.get(word, read));
      } else if (size == Integer.BYTES) {
        ValueLayout.OfInt word = ValueLayout.JAVA_INT_UNALIGNED;
        target.set(word, written, source.get(word, read));
      } else {
        MemorySegment.copy(source, read, target, written, size);
      }
    }
  }

  private void copyBooleans(long offset, long at, long size, long runs, long stride) {
    for (long i = 0; i < runs; i++) {
      Buffer<?> run = buffer.slice(offset + i * stride, size);
      if (gather) {
        run.copyOut(packed, at + i * size, size);
      } else {
        run.copyIn(packed, at + i * size, size);
      }
    }
  }

  /** Passes over packed bytes that have no place in the buffer. */
  void skip(long at, long size) {
    if (gather) {
      packed.asSlice(at, size).fill((byte) 0);
    }
  }
}
