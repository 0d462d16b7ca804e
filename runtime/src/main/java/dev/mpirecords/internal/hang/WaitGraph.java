package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.hang.Standstill.Seat;
import dev.mpirecords.internal.session.Need;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the ranks that wait only for each other. It starts from all that stand still, and takes out
 * each whose need could be met, until none is left to take out. Any other rank may do anything.
 */
final class WaitGraph {
  private final SortedMap<Integer, Standstill> stuck;

  /** For each communicator, the world rank of each member that is still taken to be stuck. */
  private final Map<Long, Map<Integer, Integer>> members = new HashMap<>();

  /** For each communicator, how many of those have entered each number of collectives. */
  private final Map<Long, SortedMap<Long, Integer>> entered = new HashMap<>();

  /** Takes the standstills by world rank. */
  WaitGraph(Map<Integer, Standstill> standing) {
    stuck = new TreeMap<>(standing);
    stuck.forEach(this::seat);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int rank : List.copyOf(stuck.keySet())) {
        Standstill own = standstillOf(rank);
        if (own.needs().stream().anyMatch(need -> mayBeMet(need, own))) {
          stuck.remove(rank);
          unseat(own);
          changed = true;
        }
      }
    }
  }

  private void seat(int rank, Standstill own) {
    own.seats()
        .forEach(
            (id, seat) -> {
              membersOf(id).put(seat.rank(), rank);
              enteredOf(id).merge(seat.collectives(), 1, Integer::sum);
            });
  }

  private void unseat(Standstill own) {
    own.seats()
        .forEach(
            (id, seat) -> {
              membersOf(id).remove(seat.rank());
              enteredOf(id).computeIfPresent(seat.collectives(), (_, n) -> n == 1 ? null : n - 1);
            });
  }

  private Map<Integer, Integer> membersOf(long communicator) {
    return members.computeIfAbsent(communicator, _ -> new TreeMap<>());
  }

  private SortedMap<Long, Integer> enteredOf(long communicator) {
    return entered.computeIfAbsent(communicator, _ -> new TreeMap<>());
  }

  private Standstill standstillOf(int rank) {
    return Objects.requireNonNull(stuck.get(rank));
  }

  private boolean mayBeMet(Need need, Standstill own) {
    Seat seat = own.seats().get(need.communicator());
    if (seat == null) {
      return true;
    }
    Map<Integer, Integer> stuckMembers = membersOf(need.communicator());
    boolean anyIsFree = stuckMembers.size() < seat.size();
    return switch (need.kind()) {
      case NOTHING -> true;
      case LOCK -> anyIsFree;
      case COLLECTIVE -> enteredOf(need.communicator()).firstKey() >= need.key();
      case SEND, RECEIVE -> {
        boolean peerIsFree =
            need.peer() == Envelope.ANY_SOURCE ? anyIsFree : !stuckMembers.containsKey(need.peer());
        yield peerIsFree
            || awaitedBy(need).stream()
                .flatMap(peer -> standstillOf(peer).offers().stream())
                .anyMatch(offer -> meets(offer, need, seat.rank()));
      }
    };
  }

  /** Whether a peer's send or receive matches the need of this rank of the communicator. */
  private static boolean meets(Need offer, Need need, int rank) {
    return offer.communicator() == need.communicator()
        && offer.kind() != need.kind()
        && (offer.peer() == rank || offer.peer() == Envelope.ANY_SOURCE)
        && (offer.key() == need.key()
            || offer.key() == Envelope.ANY_TAG
            || need.key() == Envelope.ANY_TAG);
  }

  /** The stuck world ranks that a need waits for. */
  List<Integer> awaitedBy(Need need) {
    Map<Integer, Integer> stuckMembers = membersOf(need.communicator());
    if (need.kind() == Need.Kind.COLLECTIVE) {
      return stuckMembers.values().stream().filter(rank -> isBehind(rank, need)).toList();
    }
    if (need.kind() == Need.Kind.LOCK || need.peer() == Envelope.ANY_SOURCE) {
      return List.copyOf(stuckMembers.values());
    }
    Integer peer = stuckMembers.get(need.peer());
    return peer == null ? List.of() : List.of(peer);
  }

  private boolean isBehind(int rank, Need collective) {
    Seat seat = Objects.requireNonNull(standstillOf(rank).seats().get(collective.communicator()));
    return seat.collectives() < collective.key();
  }

  /** The stuck ranks: first a cycle of them, and then those that may only wait for it. */
  List<Integer> stuck() {
    if (stuck.isEmpty()) {
      return List.of();
    }
    SequencedSet<Integer> path = new LinkedHashSet<>();
    int rank = stuck.firstKey();
    while (path.add(rank)) {
      rank = next(rank);
    }
    int start = rank;
    SequencedSet<Integer> order = new LinkedHashSet<>();
    path.stream().dropWhile(passed -> passed != start).forEach(order::add);
    order.addAll(stuck.keySet());
    return List.copyOf(order);
  }

  private int next(int rank) {
    return standstillOf(rank).needs().stream()
        .flatMap(need -> awaitedBy(need).stream())
        .filter(other -> other != rank)
        .min(Comparator.naturalOrder())
        .orElse(rank);
  }
}
