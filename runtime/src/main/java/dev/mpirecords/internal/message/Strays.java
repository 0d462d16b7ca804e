package dev.mpirecords.internal.message;

import dev.mpirecords.internal.ffi.call.Envelope;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Messages that were matched before anybody asked for them, because they hid the messages behind
 * them from a wildcard probe. Each came before all that MPI still has from its sender.
 */
final class Strays {
  /** Each takes some 500 bytes of the heap, so a flood of them must stay with MPI. */
  private static final int MOST = 8192;

  private final Map<Long, SequencedSet<Arrival>> byPattern = new HashMap<>();

  /** Boxed in advance, so that removing a message needs no memory. */
  private final Map<Arrival, Long[]> patternsOf = new HashMap<>();

  /** May be read without the matcher's lock. */
  private volatile boolean empty = true;

  boolean isEmpty() {
    return empty;
  }

  boolean hasRoom() {
    return patternsOf.size() < MOST;
  }

  /** Takes the message that a probe has just shown out of MPI's queue, if it is still there. */
  void setAside(Envelope probed, long communicator) {
    Arrival arrival = new Arrival();
    boolean taken = false;
    try {
      // The match cannot be undone, so everything that needs memory comes first.
      long[] fitting = Patterns.fitting(probed.source(), probed.tag());
      Long[] patterns = {fitting[0], fitting[1], fitting[2], fitting[3]};
      empty = false;
      patternsOf.put(arrival, patterns);
      for (Long pattern : patterns) {
        byPattern.computeIfAbsent(pattern, _ -> new LinkedHashSet<>()).add(arrival);
      }
      taken = arrival.tryMatch(probed.source(), probed.tag(), communicator);
    } finally {
      if (!taken) {
        remove(arrival);
      }
    }
  }

  /** The earliest message that fits the pattern. */
  @Nullable Arrival first(Long pattern) {
    SequencedSet<Arrival> fitting = byPattern.get(pattern);
    return fitting == null ? null : fitting.getFirst();
  }

  void remove(Arrival arrival) {
    Long[] patterns = patternsOf.remove(arrival);
    for (int i = 0; patterns != null && i < patterns.length; i++) {
      SequencedSet<Arrival> fitting = byPattern.get(patterns[i]);
      if (fitting != null) {
        fitting.remove(arrival);
        if (fitting.isEmpty()) {
          byPattern.remove(patterns[i]);
        }
      }
    }
    empty = patternsOf.isEmpty();
  }
}
