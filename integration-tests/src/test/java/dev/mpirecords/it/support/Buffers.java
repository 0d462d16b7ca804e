package dev.mpirecords.it.support;

import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Buffers of any fixed-size type, which need no closing. */
public final class Buffers {
  private Buffers() {}

  public static <T> MpiBuffer<T> of(MpiType<T> type, int count, boolean onHeap) {
    long bytes = count * extent(type);
    return type.wrap(
        onHeap
            ? MemorySegment.ofArray(new long[(int) (bytes / Long.BYTES) + 1]).asSlice(0, bytes)
            : Arena.ofAuto().allocate(bytes, Long.BYTES));
  }

  public static long extent(MpiType<?> type) {
    return Codec.of(type).fixed("A buffer").shape().extent();
  }
}
