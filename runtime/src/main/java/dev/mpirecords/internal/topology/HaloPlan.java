package dev.mpirecords.internal.topology;

import dev.mpirecords.internal.topology.CellCopy.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which cells of its field a rank sends to each peer, and which it receives. The pieces for one
 * peer, be they faces, edges or corners, make one dense array, which both sides work out alike.
 */
final class HaloPlan {
  /** A message, and the copy that packs or unpacks it. */
  record Parcel(int peer, long cells, CellCopy copy) {}

  /**
   * Consecutive cells along one dimension.
   *
   * @param peer the coordinate of the rank on the other side
   * @param start the index of the first in this rank's field, which counts ghosts
   * @param ghost whether the receiver keeps them as ghosts
   */
  private record Stretch(int peer, long start, long length, boolean ghost) {}

  final List<Parcel> sent = new ArrayList<>();
  final List<Parcel> received = new ArrayList<>();

  /** The copy within the field, for the ghosts that wrap around to this rank itself. */
  final @Nullable CellCopy wrapped;

  private final GridShape grid;
  private final long[][] lengths;
  private final int width;
  private final long[] fieldShape;

  /** Takes the number of own cells by dimension and coordinate. */
  HaloPlan(GridShape grid, int rank, long[][] lengths, int width) {
    this.grid = grid;
    this.lengths = lengths;
    this.width = width;
    int[] place = grid.coordinatesOf(rank);
    fieldShape = new long[place.length];
    List<List<Stretch>> outgoing = new ArrayList<>();
    List<List<Stretch>> incoming = new ArrayList<>();
    for (int d = 0; d < place.length; d++) {
      Stretch own = new Stretch(place[d], width, lengths[d][place[d]], false);
      fieldShape[d] = own.length() + 2L * width;
      outgoing.add(new ArrayList<>(List.of(own)));
      incoming.add(new ArrayList<>(List.of(own)));
      for (int receiver = 0; receiver < lengths[d].length; receiver++) {
        traceGhosts(d, receiver, -1, place[d], outgoing.get(d), incoming.get(d));
        traceGhosts(d, receiver, 1, place[d], outgoing.get(d), incoming.get(d));
      }
    }
    Map<Integer, List<List<Stretch>>> to = byPeer(outgoing);
    Map<Integer, List<List<Stretch>>> from = byPeer(incoming);
    wrapped = within(to.remove(rank), from.remove(rank));
    to.forEach((peer, stretches) -> sent.add(parcel(peer, stretches, true)));
    from.forEach((peer, stretches) -> received.add(parcel(peer, stretches, false)));
  }

  /**
   * Finds the owners of a receiver's ghosts on one side, and notes what concerns this rank. The
   * ghosts reach past a neighbour that is thinner than they are.
   */
  private void traceGhosts(
      int d, int receiver, int step, int me, List<Stretch> outgoing, List<Stretch> incoming) {
    long[] along = lengths[d];
    int owner = receiver;
    long filled = 0;
    // A whole lap that fills nothing means that no rank has cells.
    for (long steps = 0; filled < width && (filled > 0 || steps < along.length); steps++) {
      owner = grid.place(d, (long) owner + step);
      if (owner < 0) {
        return;
      }
      long length = Math.min(along[owner], width - filled);
      if (owner == me) {
        long start = step < 0 ? width + along[owner] - length : width;
        outgoing.add(new Stretch(receiver, start, length, true));
      }
      if (receiver == me) {
        long start = step < 0 ? width - filled - length : width + along[receiver] + filled;
        incoming.add(new Stretch(owner, start, length, true));
      }
      filled += length;
    }
  }

  /** Each peer's stretches, by dimension. A peer has some in every dimension. */
  private Map<Integer, List<List<Stretch>>> byPeer(List<List<Stretch>> all) {
    Map<Integer, List<List<Stretch>>> peers = Map.of(0, List.of());
    for (int d = 0; d < all.size(); d++) {
      Map<Integer, List<Stretch>> byCoordinate = new TreeMap<>();
      for (Stretch stretch : all.get(d)) {
        if (stretch.length() > 0) {
          byCoordinate.computeIfAbsent(stretch.peer(), _ -> new ArrayList<>()).add(stretch);
        }
      }
      int ranks = lengths[d].length;
      Map<Integer, List<List<Stretch>>> longer = new TreeMap<>();
      for (Map.Entry<Integer, List<List<Stretch>>> peer : peers.entrySet()) {
        byCoordinate.forEach(
            (coordinate, along) -> {
              List<List<Stretch>> stretches = new ArrayList<>(peer.getValue());
              stretches.add(along);
              longer.put(peer.getKey() * ranks + coordinate, stretches);
            });
      }
      peers = longer;
    }
    return peers;
  }

  private Parcel parcel(int peer, List<List<Stretch>> stretches, boolean packing) {
    long[] shape = new long[stretches.size()];
    List<List<Span>> spans = new ArrayList<>();
    for (int d = 0; d < shape.length; d++) {
      spans.add(new ArrayList<>());
      for (Stretch s : stretches.get(d)) {
        long from = packing ? s.start() : shape[d];
        long to = packing ? shape[d] : s.start();
        spans.get(d).add(new Span(from, to, s.length(), s.ghost()));
        shape[d] += s.length();
      }
    }
    return new Parcel(
        peer,
        Arrays.stream(shape).reduce(1, Math::multiplyExact),
        packing ? new CellCopy(spans, fieldShape, shape) : new CellCopy(spans, shape, fieldShape));
  }

  private @Nullable CellCopy within(
      @Nullable List<List<Stretch>> read, @Nullable List<List<Stretch>> written) {
    if (read == null || written == null || read.stream().allMatch(along -> along.size() == 1)) {
      return null;
    }
    List<List<Span>> spans = new ArrayList<>();
    for (int d = 0; d < read.size(); d++) {
      spans.add(new ArrayList<>());
      for (int i = 0; i < read.get(d).size(); i++) {
        Stretch to = written.get(d).get(i);
        spans.get(d).add(new Span(read.get(d).get(i).start(), to.start(), to.length(), to.ghost()));
      }
    }
    return new CellCopy(spans, fieldShape, fieldShape);
  }
}
