package dev.mpirecords.internal.message;

import dev.mpirecords.internal.ffi.call.Envelope;

/** A source and a tag, either of which may be a wildcard, in one number. */
final class Patterns {
  private Patterns() {}

  static long of(int source, int tag) {
    return ((long) source << Integer.SIZE) | Integer.toUnsignedLong(tag);
  }

  /** The four patterns that a message from this source with this tag fits. */
  static long[] fitting(int source, int tag) {
    return new long[] {
      of(source, tag),
      of(source, Envelope.ANY_TAG),
      of(Envelope.ANY_SOURCE, tag),
      of(Envelope.ANY_SOURCE, Envelope.ANY_TAG)
    };
  }
}
