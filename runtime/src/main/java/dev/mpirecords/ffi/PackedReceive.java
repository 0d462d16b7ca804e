package dev.mpirecords.ffi;

import dev.mpirecords.type.memory.Staging;
import java.lang.foreign.ValueLayout;

/**
 * A way around a fault of MPICH and MVAPICH. Their gather and scatter relay blocks through other
 * ranks as plain bytes, in fragments that may end inside a member of a struct. A receiver with a
 * derived datatype then reports truncation or, in the non-blocking forms, silently gets wrong data.
 * Receiving as {@code MPI_PACKED} is right, and matches any sender (MPI 5.0, section 5.2).
 */
final class PackedReceive {
  private static final NativeFunction UNPACK = new NativeFunction("MPI_Unpack", "pnppnhh");

  private PackedReceive() {}

  static boolean isNeeded(Movement movement, int ranks) {
    return ranks > 2
        && (movement == Movement.GATHER || movement == Movement.SCATTER)
        && Faults.RELAY_SPLITS_MEMBERS;
  }

  /** Borrows room for these bytes, after one long that serves as the unpacking position. */
  static Staging stage(long bytes) {
    return Staging.acquire(Long.BYTES + bytes);
  }

  static long address(Staging packed) {
    return packed.address() + Long.BYTES;
  }

  /** Unpacks {@code count} elements, starting with number {@code first}, to their places. */
  static void unpack(
      Staging packed, long elementBytes, long first, long count, long target, long datatype) {
    long bytes = count * elementBytes;
    if (bytes > 0) {
      packed.memory().set(ValueLayout.JAVA_LONG, 0, 0);
      (bytes > Integer.MAX_VALUE ? UNPACK.large() : UNPACK)
          .call(
              address(packed) + first * elementBytes,
              bytes,
              packed.address(),
              first == 0 ? target : target + first * TypeQueries.measure(datatype).extent(),
              count,
              datatype,
              Predefined.COMM_SELF.handle());
    }
  }
}
