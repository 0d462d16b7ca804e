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

  /** Copies runs of one size between two segments, in each of which they lie a step apart. */
  public static void copy(
      MemorySegment source,
      long from,
      long fromStep,
      MemorySegment target,
      long to,
      long toStep,
      long size,
      long runs) {
    if (size == Long.BYTES) {
      copyLongs(source, from, fromStep, target, to, toStep, runs);
    } else if (size == Integer.BYTES) {
      copyInts(source, from, fromStep, target, to, toStep, runs);
    } else {
      for (long i = 0; i < runs; i++) {
        MemorySegment.copy(source, from + i * fromStep, target, to + i * toStep, size);
      }
    }
  }

  private static void copyLongs(
      MemorySegment source,
      long from,
      long fromStep,
      MemorySegment target,
      long to,
      long toStep,
      long runs) {
    for (long i = 0; i < runs; i++) {
      target.set(
          ValueLayout.JAVA_LONG_UNALIGNED,
          to + i * toStep,
          source.get(ValueLayout.JAVA_LONG_UNALIGNED, from + i * fromStep));
    }
  }

  private static void copyInts(
      MemorySegment source,
      long from,
      long fromStep,
      MemorySegment target,
      long to,
      long toStep,
      long runs) {
    for (long i = 0; i < runs; i++) {
      target.set(
          ValueLayout.JAVA_INT_UNALIGNED,
          to + i * toStep,
          source.get(ValueLayout.JAVA_INT_UNALIGNED, from + i * fromStep));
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
