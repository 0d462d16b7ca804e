package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Predefined;

/** MPI's packing functions. The position is the address of a long that holds 0. */
public final class PackingCalls {
  private static final NativeFunction PACK = new NativeFunction("MPI_Pack", "pnDpnpC");
  private static final NativeFunction UNPACK = new NativeFunction("MPI_Unpack", "pnppnDC");

  private PackingCalls() {}

  public static void pack(long from, long count, long type, long to, long bytes, long position) {
    (bytes > Integer.MAX_VALUE ? PACK.large() : PACK)
        .call(from, count, type, to, bytes, position, Predefined.COMM_SELF.handle());
  }

  public static void unpack(long from, long bytes, long position, long to, long count, long type) {
    (bytes > Integer.MAX_VALUE ? UNPACK.large() : UNPACK)
        .call(from, bytes, position, to, count, type, Predefined.COMM_SELF.handle());
  }
}
