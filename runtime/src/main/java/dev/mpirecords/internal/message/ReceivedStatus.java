package dev.mpirecords.internal.message;

import dev.mpirecords.Status;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.type.MpiType;

/** The one implementation of {@link Status}. */
public record ReceivedStatus(int source, int tag, long count, long bytes, WireMode wire)
    implements Status {
  static Status probed(Envelope envelope, WireMode wire) {
    long bytes = Checks.payload(envelope.bytes());
    return new ReceivedStatus(envelope.source(), envelope.tag(), bytes, bytes, wire);
  }

  boolean describes(Envelope envelope, long elements, long size, WireMode mode) {
    return source == envelope.source()
        && tag == envelope.tag()
        && count == elements
        && bytes == size
        && wire == mode;
  }

  @Override
  public long count(MpiType<?> type) {
    long each = Codec.of(type).fixed("Status.count").stride(wire == WireMode.DATATYPE);
    if (bytes == 0) {
      return 0;
    }
    if (each == 0 || bytes % each != 0) {
      throw new MpiMismatchException(
          "The message from %s has %d bytes, but one %s is %d bytes. The sender used another type or another version of it."
              .formatted(Addressing.describe(source, tag), bytes, type, each));
    }
    return bytes / each;
  }

  @Override
  public String toString() {
    return "Status[source=%d, tag=%d, count=%d]".formatted(source, tag, count);
  }
}
