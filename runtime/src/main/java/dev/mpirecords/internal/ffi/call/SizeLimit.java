package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Library;

/** Refuses more data than the library can count: {@code Quirk.SIZES_WRAP_AROUND}. */
public final class SizeLimit {
  private static final long MOST_BYTES = Library.loaded().abi().mostBytes();

  private SizeLimit() {}

  /** It costs nothing on a library that has no limit. */
  public static void require(long count, long datatype) {
    if (MOST_BYTES < Long.MAX_VALUE && count > 1) {
      // The cast to long stops at its largest value, where a product of longs would wrap.
      requireBytes((long) ((double) count * TypeQueries.size(datatype)));
    }
  }

  public static void requireBytes(long bytes) {
    if (bytes > MOST_BYTES) {
      throw new MpiUsageException(
          "%s cannot take more than %,d bytes in one call or one datatype, but this has %,d. Move the data in parts."
              .formatted(Library.loaded().path(), MOST_BYTES, bytes));
    }
  }
}
