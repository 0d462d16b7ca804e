package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.TypeCalls;

/**
 * Receives packed bytes with no probe, so that a message that is too long does no harm. A datatype
 * with a gap stops {@link Quirk#TRUNCATION_OVERRUNS}. For {@link Quirk#TRUNCATION_IS_SILENT} there
 * is room for a little more than is wanted, which shows in the count.
 */
public final class GuardedReceive {
  /** How much memory must follow the wanted bytes. */
  public static final int SPARE_BYTES = 4;

  private GuardedReceive() {}

  /** Returns a request. */
  public static long start(long address, long bytes, int source, int tag, long communicator) {
    Elements room = new Elements().set(address, bytes + SPARE_BYTES, Predefined.PACKED.handle());
    // Over OFI the gap would do harm: Quirk.TRUNCATING_GAPS_CRASHES.
    if (!Quirk.TRUNCATION_OVERRUNS.applies() || !Transport.mrecvUnpacks()) {
      return MessageCalls.startReceive(room, source, tag, communicator);
    }
    long octet = Predefined.BYTE.handle();
    try (OwnedHandle wanted = TypeCalls.contiguous(bytes + 1, octet);
        OwnedHandle fenced =
            TypeCalls.struct(
                new int[] {1, 1}, new long[] {0, bytes + 2}, new long[] {wanted.value(), octet})) {
      room.set(address, 1, TypeCalls.commit(fenced).value());
      return MessageCalls.startReceive(room, source, tag, communicator);
    }
  }
}
