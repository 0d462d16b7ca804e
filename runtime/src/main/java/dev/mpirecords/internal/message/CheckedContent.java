package dev.mpirecords.internal.message;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.Header;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.trace.CallSite;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checked mode's part in a {@link Transfer}. The message is plain bytes: a header, and then the
 * elements as they would travel without it. Nothing reaches the user until the header has matched.
 */
final class CheckedContent {
  /** The user's value or memory, which MPI never sees. */
  final BufferArgument content = new BufferArgument();

  private final BufferArgument message;
  private @Nullable Header header;

  CheckedContent(BufferArgument message) {
    this.message = message;
  }

  void describe(Codec<?> type, WireMode wire) {
    header = Header.of(type, wire);
  }

  void lend(MpiData data, BufferArgument.Access access, WireMode wire) {
    content.lend(Placement.of(Objects.requireNonNull(data, "data"), wire), access, wire);
    header = Header.of(data, wire);
  }

  /** Makes the message as large as the content needs. */
  void reserve() {
    message.reserveBytes(Checks.prefixBytes() + content.count() * content.elementBytes());
  }

  void seal() {
    reserve();
    Objects.requireNonNull(header).writeTo(message.staged(), 0);
    content.copyTo(message.staged(), Checks.prefixBytes());
    if (Checks.isStrict()) {
      byte[] line = CallSite.here().line().getBytes(StandardCharsets.UTF_8);
      lineIn(message.staged())
          .copyFrom(MemorySegment.ofArray(Arrays.copyOf(line, Checks.LINE_BYTES)));
    }
  }

  private static MemorySegment lineIn(MemorySegment message) {
    return message.asSlice(Checks.HEADER_BYTES, Checks.LINE_BYTES);
  }

  /** The source line that sent a message, in strict mode. */
  static String lineOf(MemorySegment message) {
    return message.byteSize() < Checks.prefixBytes()
        ? "an unknown line"
        : new String(lineIn(message).toArray(ValueLayout.JAVA_BYTE), StandardCharsets.UTF_8).trim();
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
    content.copyFrom(message.staged(), elements == 0 ? 0 : Checks.prefixBytes(), elements);
  }
}
