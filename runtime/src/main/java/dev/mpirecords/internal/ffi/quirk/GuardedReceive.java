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

  /** The longest message that {@link #shortRoom} takes whole. */
  public static final int SHORT_BYTES = 4096 - SPARE_BYTES;

  /** Made on first need, inside the gate, and freed when MPI ends. */
  private static final class ShortRoom {
    static final long DATATYPE = fenced(SHORT_BYTES).value();
  }

  private GuardedReceive() {}

  /** Over OFI the gap would do harm: {@link Quirk#TRUNCATING_GAPS_CRASHES}. */
  public static boolean isFenced() {
    return Quirk.TRUNCATION_OVERRUNS.applies() && Transport.mrecvUnpacks();
  }

  /** Returns a request. */
  public static long start(long address, long bytes, int source, int tag, long communicator) {
    Elements room = new Elements().set(address, bytes + SPARE_BYTES, Predefined.PACKED.handle());
    if (!isFenced()) {
      return MessageCalls.startReceive(room, source, tag, communicator);
    }
    try (OwnedHandle fenced = fenced(bytes)) {
      room.set(address, 1, fenced.value());
      return MessageCalls.startReceive(room, source, tag, communicator);
    }
  }

  /** The datatype of room for a short message, where receives {@link #isFenced}. */
  public static long shortRoom() {
    return ShortRoom.DATATYPE;
  }

  private static OwnedHandle fenced(long bytes) {
    long octet = Predefined.BYTE.handle();
    try (OwnedHandle wanted = TypeCalls.contiguous(bytes + 1, octet)) {
      return TypeCalls.commit(
          TypeCalls.struct(
              new int[] {1, 1}, new long[] {0, bytes + 2}, new long[] {wanted.value(), octet}));
    }
  }
}
