package dev.mpirecords.internal.message;

import dev.mpirecords.ffi.Envelope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Unmatched operations, grouped by source and tag, each group in posting order. */
final class PatternTable {
  private final SequencedMap<Long, SequencedSet<ProbingOperation<?>>> groups =
      new LinkedHashMap<>();
  private long posted;

  private static long pattern(int source, int tag) {
    return ((long) source << Integer.SIZE) | Integer.toUnsignedLong(tag);
  }

  private static long pattern(ProbingOperation<?> operation) {
    return pattern(operation.source, operation.tag);
  }

  void add(ProbingOperation<?> operation) {
    operation.sequence = posted++;
    groups.computeIfAbsent(pattern(operation), _ -> new LinkedHashSet<>()).add(operation);
  }

  boolean remove(ProbingOperation<?> operation) {
    SequencedSet<ProbingOperation<?>> group = groups.get(pattern(operation));
    if (group == null || !group.remove(operation)) {
      return false;
    }
    if (group.isEmpty()) {
      groups.remove(pattern(operation));
    }
    return true;
  }

  int patternCount() {
    return groups.size();
  }

  boolean holdsPattern(ProbingOperation<?> operation) {
    return groups.containsKey(pattern(operation));
  }

  /** The earliest operation of the oldest group. */
  @Nullable ProbingOperation<?> first() {
    return groups.isEmpty() ? null : groups.sequencedValues().getFirst().getFirst();
  }

  /** The earliest operation of each group. */
  List<ProbingOperation<?>> heads() {
    List<ProbingOperation<?>> heads = new ArrayList<>(groups.size());
    groups.values().forEach(group -> heads.add(group.getFirst()));
    return heads;
  }

  List<ProbingOperation<?>> all() {
    List<ProbingOperation<?>> all = new ArrayList<>();
    groups.values().forEach(all::addAll);
    return all;
  }

  @Nullable ProbingOperation<?> earliestMatching(int source, int tag) {
    ProbingOperation<?> earliest = earlier(null, source, tag);
    earliest = earlier(earliest, source, Envelope.ANY_TAG);
    earliest = earlier(earliest, Envelope.ANY_SOURCE, tag);
    return earlier(earliest, Envelope.ANY_SOURCE, Envelope.ANY_TAG);
  }

  private @Nullable ProbingOperation<?> earlier(
      @Nullable ProbingOperation<?> best, int source, int tag) {
    SequencedSet<ProbingOperation<?>> group = groups.get(pattern(source, tag));
    if (group == null) {
      return best;
    }
    return best == null || group.getFirst().sequence < best.sequence ? group.getFirst() : best;
  }
}
