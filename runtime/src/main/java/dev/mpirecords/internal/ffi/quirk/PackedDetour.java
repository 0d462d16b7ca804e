package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Operand;
import dev.mpirecords.internal.ffi.call.PackingCalls;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import dev.mpirecords.internal.memory.Staging;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * The way around {@link Quirk#BYTES_SPLIT_MEMBERS}. Receiving as {@code MPI_PACKED} is right, and
 * matches any sender (MPI 5.0, section 5.2).
 */
final class PackedDetour {
  /** One long that serves as the position argument, and then the blocks. */
  private @Nullable Staging staging;

  private long datatype;
  private long elementBytes;
  private long[] places = {};
  private long[] bytes = {};
  private long[] offsets = {};

  static boolean isNeeded(Movement movement, boolean counted, boolean inPlace, int ranks) {
    boolean sentAsBytes =
        switch (movement) {
          case GATHER -> !counted && ranks > 2;
          case SCATTER -> !counted && ranks > 1;
          case ALL_TO_ALL -> inPlace && ranks > 1;
          default -> false;
        };
    return sentAsBytes && Quirk.BYTES_SPLIT_MEMBERS.applies();
  }

  /** Points the operand at staging memory, in place of its blocks. */
  void divert(Operand receive, int blocks, long bytesPerElement) {
    if (places.length != blocks) {
      places = new long[blocks];
      bytes = new long[blocks];
      offsets = new long[blocks];
    }
    datatype = receive.datatype();
    elementBytes = bytesPerElement;
    long extent = TypeQueries.extent(datatype);
    long total = 0;
    for (int i = 0; i < blocks; i++) {
      places[i] = receive.address() + receive.offsetOf(i) * extent;
      bytes[i] = receive.countOf(i) * elementBytes;
      offsets[i] = total;
      total += bytes[i];
    }
    staging = Staging.acquire(Long.BYTES + total);
    // A block that arrives short must not end in another call's data.
    staging.clear(Long.BYTES + total);
    if (receive.isCounted()) {
      receive.set(staging.address() + Long.BYTES, bytes, offsets, Predefined.PACKED.handle());
    } else {
      receive.set(staging.address() + Long.BYTES, bytes[0], Predefined.PACKED.handle());
    }
  }

  /** Copies the blocks, but for one that stays in place, to or from the staging memory, if any. */
  void copy(boolean packing, int skipped) {
    for (int i = 0; staging != null && i < places.length; i++) {
      if (i == skipped || bytes[i] == 0) {
        continue;
      }
      staging.memory().set(ValueLayout.JAVA_LONG, 0, 0);
      long position = staging.address();
      long packed = position + Long.BYTES + offsets[i];
      long count = bytes[i] / elementBytes;
      if (packing) {
        PackingCalls.pack(places[i], count, datatype, packed, bytes[i], position);
      } else {
        PackingCalls.unpack(packed, bytes[i], position, places[i], count, datatype);
      }
    }
  }

  void release() {
    if (staging != null) {
      staging.release();
      staging = null;
    }
  }
}
