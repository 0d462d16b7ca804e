package dev.mpirecords.internal.topology;

import dev.mpirecords.internal.layout.Strides;
import java.util.List;

/**
 * Copies cells between two row-major arrays: every box that is one span from each dimension, unless
 * none of its spans is of ghosts. The time goes to reaching a row, so it visits each only once,
 * however many boxes cross it.
 */
final class CellCopy {
  /** Consecutive indexes of one dimension, and where they start in the source and the target. */
  record Span(long from, long to, long length, boolean ghost) {}

  /** Few enough that their ends stay in the caches from one span to the next. */
  private static final int ROWS_AT_ONCE = 256;

  private final Span[][] spans;
  private final long[] fromStrides;
  private final long[] toStrides;

  /** Takes the spans of each dimension, and the lengths of the two arrays. */
  CellCopy(List<List<Span>> spans, long[] sourceShape, long[] targetShape) {
    this.spans = spans.stream().map(along -> along.toArray(Span[]::new)).toArray(Span[][]::new);
    fromStrides = Strides.of(sourceShape);
    toStrides = Strides.of(targetShape);
  }

  /** The arrays start at these cells of their buffers. */
  void run(RowCopy<?> memory, long from, long to) {
    if (spans.length == 1) {
      copyRows(memory, from, to, 1, false);
    } else {
      walk(0, memory, from, to, false);
    }
  }

  private void walk(int d, RowCopy<?> memory, long from, long to, boolean inGhosts) {
    boolean overRows = d == spans.length - 2;
    for (Span span : spans[d]) {
      boolean ghost = inGhosts || span.ghost();
      for (long i = 0; i < span.length(); i += overRows ? ROWS_AT_ONCE : 1) {
        long read = from + (span.from() + i) * fromStrides[d];
        long written = to + (span.to() + i) * toStrides[d];
        if (overRows) {
          copyRows(memory, read, written, (int) Math.min(ROWS_AT_ONCE, span.length() - i), ghost);
        } else {
          walk(d + 1, memory, read, written, ghost);
        }
      }
    }
  }

  private void copyRows(RowCopy<?> memory, long from, long to, int rows, boolean inGhosts) {
    int d = Math.max(0, spans.length - 2);
    for (Span span : spans[spans.length - 1]) {
      if (inGhosts || span.ghost()) {
        memory.copy(
            from + span.from(), fromStrides[d], to + span.to(), toStrides[d], span.length(), rows);
      }
    }
  }
}
