package dev.mpirecords.internal.message;

import dev.mpirecords.Status;
import dev.mpirecords.datatype.commit.CommittedTypes;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.codec.Codec;

/** The one implementation of {@link Status}. */
public record ReceivedStatus(int source, int tag, long count, long bytes) implements Status {
  static Status probed(Envelope envelope) {
    long bytes = Checks.payload(envelope.bytes());
    return new ReceivedStatus(envelope.source(), envelope.tag(), bytes, bytes);
  }

  boolean describes(Envelope envelope, long elements, long size) {
    return source == envelope.source()
        && tag == envelope.tag()
        && count == elements
        && bytes == size;
  }

  @Override
  public long count(MpiType<?> type) {
    long each = CommittedTypes.wireBytes(Codec.of(type).fixed("Status.count").shape());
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
