package dev.mpirecords.internal.check;

import dev.mpirecords.internal.datatype.signature.Differences;
import dev.mpirecords.internal.datatype.signature.Fingerprint;
import dev.mpirecords.internal.datatype.signature.Signature;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the elements of a message are. The digest and the fingerprint decide whether two labels
 * match; the rest only explains, and may have been cut to fit a header.
 *
 * @param digest of the whole schema; empty for an overlay, which has none
 * @param complete whether {@code schema} has all its lines
 */
record Label(
    boolean bytesMode,
    String digest,
    Fingerprint fingerprint,
    String name,
    List<String> schema,
    boolean complete,
    @Nullable Signature signature) {
  private static final String SEE_VERIFY =
      "\n  The type is too long for a message's header to show all of it. Communicator.verify does.";

  static String wireName(boolean bytesMode) {
    return "mpirecords.wire=" + (bytesMode ? "bytes" : "datatype");
  }

  /** Explains why these elements cannot be received as those. A side reads like "rank 0 has". */
  Optional<String> mismatch(String side, Label other, String otherSide) {
    if (bytesMode != other.bytesMode) {
      return Optional.of(
          "%s %s, and %s %s."
              .formatted(side, wireName(bytesMode), otherSide, wireName(other.bytesMode)));
    }
    boolean bySchema = !digest.isEmpty() && !other.digest.isEmpty();
    if (bySchema ? digest.equals(other.digest) : fingerprint.repeatsLike(other.fingerprint)) {
      return Optional.empty();
    }
    return Optional.of(
        "%s %s, and %s %s%s."
                .formatted(
                    side, name, otherSide, name.equals(other.name) ? "another " : "", other.name)
            + (bySchema
                ? compareSchemas(this, side, other, otherSide)
                : compareSignatures(signature, side, other.signature, otherSide)));
  }

  private static String compareSchemas(Label a, String sideA, Label b, String sideB) {
    if (a.complete && b.complete) {
      return SchemaDiff.describe(a.schema, sideA, b.schema, sideB);
    }
    int known = Math.min(a.schema.size(), b.schema.size());
    return SchemaDiff.describe(a.schema.subList(0, known), sideA, b.schema.subList(0, known), sideB)
        + SEE_VERIFY;
  }

  private static String compareSignatures(
      @Nullable Signature a, String sideA, @Nullable Signature b, String sideB) {
    return a == null || b == null
        ? "\n  Their primitives differ. Datatype.signatureMismatch shows where."
        : Differences.firstInRepeats(a, sideA, b, sideB).map(text -> "\n  " + text).orElse("");
  }
}
