package dev.mpirecords.internal.datatype;

import dev.mpirecords.internal.codec.Buffer;
import java.lang.foreign.MemorySegment;

/**
 * Copies some elements between lent memory and its staging, if it has any.
 *
 * <p>A collective does not say how much arrived, and MPI skips padding. So a range that is to be
 * received is first filled from the lent memory, and what MPI leaves alone goes back unchanged.
 */
public enum StagedRange {
  PRELOAD,
  WRITE_BACK;

  public void copy(BufferArgument argument, long first, long count) {
    if (count == 0 || !argument.isStaged()) {
      return;
    }
    if (argument.lentData() instanceof Buffer<?> buffer) {
      copy(buffer, argument.staged(), first, count);
    } else if (argument.lentData() instanceof Placement overlay) {
      copy(overlay, argument.staged(), first, count);
    }
  }

  private void copy(Buffer<?> buffer, MemorySegment staged, long first, long count) {
    long extent = buffer.type().shape().extent();
    long at = first * extent;
    long bytes = count * extent;
    if (first > 0 && buffer.hasSegment()) {
      // A slice would allocate.
      MemorySegment own = buffer.segment();
      MemorySegment.copy(
          this == PRELOAD ? own : staged, at, this == PRELOAD ? staged : own, at, bytes);
      return;
    }
    Buffer<?> range = first == 0 ? buffer : buffer.slice(first, count);
    if (this == PRELOAD) {
      range.copyOut(staged, at, bytes);
    } else {
      range.copyIn(staged, at, bytes);
    }
  }

  private void copy(Placement overlay, MemorySegment staged, long first, long count) {
    long origin = overlay.origin() + first * overlay.type().blueprint().extent();
    Placement range =
        new Placement(overlay.type(), overlay.buffer(), origin, count, overlay.wire());
    if (this == PRELOAD) {
      range.gather(staged, first * overlay.elementBytes());
    } else {
      range.scatter(staged, first * overlay.elementBytes(), count);
    }
  }
}
