package dev.mpirecords.internal.message;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Unmatched operations, grouped by source and tag, each group in posting order. */
final class PatternTable<W extends PatternTable.Waiter> {
  /** What waits for a message. */
  interface Waiter {
    /** From {@link Patterns#of}, and boxed in advance, so that a look-up needs no memory. */
    Long pattern();

    /** Lower for one that was posted earlier. */
    long sequence();
  }

  private final SequencedMap<Long, SequencedSet<W>> groups = new LinkedHashMap<>();

  void add(W operation) {
    // A group is never empty, even if memory runs out half-way.
    SequencedSet<W> group = groups.get(operation.pattern());
    if (group == null) {
      groups.put(operation.pattern(), new LinkedHashSet<>(List.of(operation)));
    } else {
      group.add(operation);
    }
  }

  /** Needs no memory. */
  boolean remove(W operation) {
    SequencedSet<W> group = groups.get(operation.pattern());
    if (group == null || !group.remove(operation)) {
      return false;
    }
    if (group.isEmpty()) {
      groups.remove(operation.pattern());
    }
    return true;
  }

  int patternCount() {
    return groups.size();
  }

  boolean holdsPattern(W operation) {
    return groups.containsKey(operation.pattern());
  }

  /** The earliest operation of the oldest group. */
  @Nullable W first() {
    return groups.isEmpty() ? null : groups.sequencedValues().getFirst().getFirst();
  }

  /** The earliest operation of each group. */
  List<W> heads() {
    List<W> heads = new ArrayList<>(groups.size());
    groups.values().forEach(group -> heads.add(group.getFirst()));
    return heads;
  }

  List<W> all() {
    List<W> all = new ArrayList<>();
    groups.values().forEach(all::addAll);
    return all;
  }

  @Nullable W earliestMatching(int source, int tag) {
    W earliest = null;
    for (long pattern : Patterns.fitting(source, tag)) {
      SequencedSet<W> group = groups.get(pattern);
      if (group != null
          && (earliest == null || group.getFirst().sequence() < earliest.sequence())) {
        earliest = group.getFirst();
      }
    }
    return earliest;
  }
}
