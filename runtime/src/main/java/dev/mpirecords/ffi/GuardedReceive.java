package dev.mpirecords.ffi;

/**
 * Receives packed bytes with no probe, so that a message that is too long does no harm. Open MPI
 * writes past the end of contiguous memory, but not of a datatype with gaps. Intel MPI may not
 * report a truncation, so there is room for a little more than is wanted, which shows in the count.
 */
public final class GuardedReceive {
  /** How much memory must follow the wanted bytes. */
  public static final int SPARE_BYTES = 4;

  private GuardedReceive() {}

  /** Returns a request. */
  public static long start(long address, long bytes, int source, int tag, long communicator) {
    // Over OFI it is the other way round: truncating a datatype with gaps crashes.
    if (!Faults.TRUNCATION_OVERRUNS || !MatchedReceives.unpack()) {
      return MessageCalls.startReceive(
          address, bytes + SPARE_BYTES, Predefined.PACKED.handle(), source, tag, communicator);
    }
    long octet = Predefined.BYTE.handle();
    try (OwnedHandle wanted = TypeCalls.contiguous(bytes + 1, octet);
        OwnedHandle fenced =
            TypeCalls.struct(
                new int[] {1, 1}, new long[] {0, bytes + 2}, new long[] {wanted.value(), octet})) {
      return MessageCalls.startReceive(
          address, 1, TypeCalls.commit(fenced).value(), source, tag, communicator);
    }
  }
}
