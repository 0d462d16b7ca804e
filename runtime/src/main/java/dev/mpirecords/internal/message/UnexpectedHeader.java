package dev.mpirecords.internal.message;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.Header;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;

/** Keeps a rank that is not in checked mode from taking a checked sender's header for elements. */
final class UnexpectedHeader {
  @SuppressWarnings("restricted")
  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private UnexpectedHeader() {}

  /** Looks at a message that has arrived, and is at least as long as a header. */
  static void refuse(Arrival arrival, BufferArgument argument, WireMode wire) {
    if (!isReadable(arrival, argument)) {
      return;
    }
    for (int i = 0; i < Checks.HEADER_MARK.length(); i++) {
      if (byteAt(i, arrival, argument, wire) != Checks.HEADER_MARK.charAt(i)) {
        return;
      }
    }
    byte[] start = new byte[Checks.HEADER_BYTES];
    for (int i = 0; i < start.length; i++) {
      start[i] = byteAt(i, arrival, argument, wire);
    }
    if (Header.isOne(start)) {
      throw new MpiMismatchException(
          "rank %d dropped a message from %s, because the sender has mpirecords.checked=true and the receiver does not. Start every rank with the same settings."
              .formatted(
                  Lifecycle.worldRank(),
                  Addressing.describe(arrival.envelope.source(), arrival.envelope.tag())));
    }
  }

  /** Native memory that the user has wrapped may be a device's, which only MPI can reach. */
  private static boolean isReadable(Arrival arrival, BufferArgument argument) {
    Staging detour = arrival.detour();
    if (detour != null) {
      return detour.memory().byteSize() >= Checks.HEADER_BYTES;
    }
    MpiData lent = argument.lentData();
    if (lent == null) {
      return argument.staged().byteSize() >= Checks.HEADER_BYTES;
    }
    Buffer<?> buffer = lent instanceof Placement overlay ? overlay.buffer() : (Buffer<?>) lent;
    return argument.bytes() >= Checks.HEADER_BYTES && (argument.isStaged() || buffer.isOurs());
  }

  private static byte byteAt(int index, Arrival arrival, BufferArgument argument, WireMode wire) {
    Staging detour = arrival.detour();
    if (detour != null) {
      return detour.memory().get(ValueLayout.JAVA_BYTE, index);
    }
    MpiData lent = argument.lentData();
    // Most messages are cleared by their first byte, for which a buffer needs no new placement.
    long offset =
        argument.isContiguous() || (index == 0 && lent instanceof Buffer)
            ? index
            : Placement.of(Objects.requireNonNull(lent), wire).displacementOf(index);
    return MEMORY.get(ValueLayout.JAVA_BYTE, argument.address() + offset);
  }
}
