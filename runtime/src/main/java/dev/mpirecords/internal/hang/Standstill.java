package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Need;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A rank that can go on only if another meets one of its needs.
 *
 * @param offers its pending sends and receives
 * @param seats by the id of each communicator that it is in
 * @param doubt why it may go on all the same, or nothing
 */
record Standstill(Set<Need> needs, Set<Need> offers, Map<Long, Seat> seats, String doubt)
    implements Serializable {

  /** A rank's place in a communicator, and how many of its collectives it has entered. */
  record Seat(int rank, int size, long collectives) implements Serializable {}

  /** Empty if one of the awaited calls ends by itself. */
  static Optional<Standstill> of(List<Call> awaited, String doubt) {
    Map<Long, Seat> seats = new HashMap<>();
    for (CommunicatorState known : CommunicatorRegistry.known()) {
      seats.put(known.id(), new Seat(known.rank(), known.size(), known.collectives()));
    }
    seats.remove(CommunicatorState.NO_ID);
    Set<Need> needs = new HashSet<>();
    Set<Need> offers = new HashSet<>();
    for (Call call : awaited) {
      needs.add(call.need());
      offers.addAll(call.offers());
    }
    Outstanding.unfinished().forEach(request -> offers.addAll(request.call().offers()));
    return needs.isEmpty() || needs.contains(Need.NOTHING)
        ? Optional.empty()
        : Optional.of(new Standstill(needs, offers, seats, doubt));
  }
}
