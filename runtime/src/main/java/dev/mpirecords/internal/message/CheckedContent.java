package dev.mpirecords.internal.message;

import dev.mpirecords.datatype.commit.Placement;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.Header;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.codec.Codec;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checked mode's part in a {@link Transfer}. The message is plain bytes: a header, and then the
 * elements as they would travel without it. Nothing reaches the user until the header has matched.
 */
final class CheckedContent {
  /** The user's value or memory, which MPI never sees. */
  final Parcel content = new Parcel();

  private final Parcel message;
  private @Nullable Header header;

  CheckedContent(Parcel message) {
    this.message = message;
  }

  void describe(Codec<?> type) {
    header = Header.of(type);
  }

  void lend(MpiData data, Parcel.Access access) {
    content.lend(Placement.of(Objects.requireNonNull(data, "data")), access);
    header = Header.of(data);
  }

  /** Makes the message as large as the content needs. */
  void reserve() {
    message.reserveBytes(Checks.HEADER_BYTES + content.count() * content.elementBytes());
  }

  void seal() {
    reserve();
    Objects.requireNonNull(header).writeTo(message.staged(), 0);
    content.copyTo(message.staged(), Checks.HEADER_BYTES);
  }

  void requireExpectedType(Envelope arrived) {
    if (arrived.source() == Envelope.PROC_NULL) {
      return;
    }
    Optional<String> problem =
        Objects.requireNonNull(header).mismatch(message.staged().asSlice(0, arrived.bytes()));
    if (problem.isPresent()) {
      throw new MpiMismatchException(
          "rank %d dropped a message from %s, because %s"
              .formatted(
                  Lifecycle.worldRank(),
                  Addressing.describe(arrived.source(), arrived.tag()),
                  problem.get()));
    }
  }

  /** Hands the elements that arrived to the content. */
  void open(long elements) {
    content.copyFrom(message.staged(), elements == 0 ? 0 : Checks.HEADER_BYTES, elements);
  }
}
