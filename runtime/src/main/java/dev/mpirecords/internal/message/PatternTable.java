package dev.mpirecords.internal.message;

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

  void add(ProbingOperation<?> operation) {
    operation.sequence = posted++;
    // A group is never empty, even if memory runs out half-way.
    SequencedSet<ProbingOperation<?>> group = groups.get(operation.pattern);
    if (group == null) {
      groups.put(operation.pattern, new LinkedHashSet<>(List.of(operation)));
    } else {
      group.add(operation);
    }
  }

  /** Needs no memory. */
  boolean remove(ProbingOperation<?> operation) {
    SequencedSet<ProbingOperation<?>> group = groups.get(operation.pattern);
    if (group == null || !group.remove(operation)) {
      return false;
    }
    if (group.isEmpty()) {
      groups.remove(operation.pattern);
    }
    return true;
  }

  int patternCount() {
    return groups.size();
  }

  boolean holdsPattern(ProbingOperation<?> operation) {
    return groups.containsKey(operation.pattern);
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
    ProbingOperation<?> earliest = null;
    for (long pattern : Patterns.fitting(source, tag)) {
      SequencedSet<ProbingOperation<?>> group = groups.get(pattern);
      if (group != null && (earliest == null || group.getFirst().sequence < earliest.sequence)) {
        earliest = group.getFirst();
      }
    }
    return earliest;
  }
}
