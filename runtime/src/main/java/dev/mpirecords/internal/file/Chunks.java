package dev.mpirecords.internal.file;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.file.format.Stretch;
import dev.mpirecords.internal.request.OpenArenas;

/** How data passes between a buffer and a file. */
final class Chunks {
  private Chunks() {}

  /** How many of {@code total} items go at a time: at least one, if there are any. */
  static long items(long itemBytes, long total) {
    return Math.min(total, Math.max(1, Stretch.CHUNK_BYTES / Math.max(1, itemBytes)));
  }

  /** Keeps other threads from closing the buffer meanwhile. */
  static void holding(Buffer<?> buffer, boolean forWriting, Runnable work) {
    buffer.requireOpen();
    buffer.pin(forWriting);
    try {
      OpenArenas.during(buffer, work);
    } finally {
      buffer.unpin();
    }
  }
}
