package dev.mpirecords.internal.topology;

import dev.mpirecords.internal.datatype.model.Footprint;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Which bytes of its field a rank sends to each peer, and which it receives. The pieces for one
 * peer, be they faces, edges or corners, make one footprint, in an order that both sides work out
 * alike. A rank can be its own peer.
 */
final class HaloPlan {
  /**
   * Consecutive cells along one dimension.
   *
   * @param peer the coordinate of the rank on the other side
   * @param start the index of the first in this rank's field, which counts ghosts
   * @param ghost whether the receiver keeps them as ghosts
   */
  private record Stretch(int peer, long start, long length, boolean ghost) {}

  final SortedMap<Integer, Footprint> sent;
  final SortedMap<Integer, Footprint> received;

  private final GridShape grid;
  private final long[][] lengths;
  private final int width;
  private final long[] strides;

  /** Takes the number of own cells by dimension and coordinate, and the bytes of a cell. */
  HaloPlan(GridShape grid, int rank, long[][] lengths, int width, long extent) {
    this.grid = grid;
    this.lengths = lengths;
    this.width = width;
    int[] place = grid.coordinatesOf(rank);
    strides = new long[place.length];
    long stride = extent;
    for (int d = place.length - 1; d >= 0; d--) {
      strides[d] = stride;
      stride *= lengths[d][place[d]] + 2L * width;
    }
    List<List<Stretch>> outgoing = new ArrayList<>();
    List<List<Stretch>> incoming = new ArrayList<>();
    for (int d = 0; d < place.length; d++) {
      Stretch own = new Stretch(place[d], width, lengths[d][place[d]], false);
      outgoing.add(new ArrayList<>(List.of(own)));
      incoming.add(new ArrayList<>(List.of(own)));
      for (int receiver = 0; receiver < lengths[d].length; receiver++) {
        traceGhosts(d, receiver, -1, place[d], outgoing.get(d), incoming.get(d));
        traceGhosts(d, receiver, 1, place[d], outgoing.get(d), incoming.get(d));
      }
    }
    sent = boxesByPeer(outgoing);
    received = boxesByPeer(incoming);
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

  private SortedMap<Integer, Footprint> boxesByPeer(List<List<Stretch>> stretches) {
    SortedMap<Integer, List<Footprint.Placed>> boxes = new TreeMap<>();
    addBoxes(stretches, new ArrayList<>(), boxes);
    SortedMap<Integer, Footprint> joined = new TreeMap<>();
    boxes.forEach((peer, parts) -> joined.put(peer, Footprint.sequence(parts)));
    return joined;
  }

  /** A box is one stretch from each dimension, of which at least one is of ghosts. */
  private void addBoxes(
      List<List<Stretch>> stretches,
      List<Stretch> chosen,
      SortedMap<Integer, List<Footprint.Placed>> boxes) {
    if (chosen.size() < stretches.size()) {
      for (Stretch stretch : stretches.get(chosen.size())) {
        if (stretch.length() > 0) {
          chosen.add(stretch);
          addBoxes(stretches, chosen, boxes);
          chosen.removeLast();
        }
      }
    } else if (chosen.stream().anyMatch(Stretch::ghost)) {
      int peer = grid.rankAt(chosen.stream().mapToInt(Stretch::peer).toArray());
      boxes.computeIfAbsent(peer, _ -> new ArrayList<>()).add(box(chosen));
    }
  }

  private Footprint.Placed box(List<Stretch> sides) {
    Footprint covered = new Footprint.Run(0, strides[strides.length - 1]);
    long offset = 0;
    for (int d = strides.length - 1; d >= 0; d--) {
      covered = covered.repeated(sides.get(d).length(), strides[d]);
      offset += sides.get(d).start() * strides[d];
    }
    return new Footprint.Placed(offset, covered);
  }
}
