package dev.mpirecords.pattern;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.LongToIntFunction;

/**
 * Redistributes a buffer in place. Only the elements that leave are listed and packed. The others
 * close up once, around the room into which the newcomers are then received. All that can fail is
 * settled before the first element moves.
 */
final class Migration<T> {
  private static final int FIRST_LEAVERS = 512;

  private final Pact pact;
  private final GrowableBuffer<T> data;
  private final Arena arena;
  private final int rank;
  private final long[] leaving;
  private final long[] arriving;
  private long count;
  private long extent;

  /** The index and the owner of each element that leaves, in order. */
  private MemorySegment leavers;

  private long leaverCount;
  private MemorySegment outgoing = MemorySegment.NULL;

  private Migration(Pact pact, GrowableBuffer<T> data, Arena arena) {
    this.pact = pact;
    this.data = data;
    this.arena = arena;
    rank = pact.ranks.rank();
    leaving = new long[pact.ranks.size()];
    arriving = new long[leaving.length];
    leavers = arena.allocate(JAVA_LONG, 2 * FIRST_LEAVERS);
  }

  static <T> void run(Pact pact, GrowableBuffer<T> data, LongToIntFunction ownerOfIndex) {
    try (Arena arena = Arena.ofConfined()) {
      new Migration<>(pact, data, arena).run(ownerOfIndex);
    }
  }

  private void run(LongToIntFunction ownerOfIndex) {
    pact.attempt(() -> findLeavers(ownerOfIndex));
    pact.ranks.allToAll(MpiBuffer.of(leaving), MpiBuffer.of(arriving));
    long[] extents = {extent, -extent};
    pact.ranks.allReduceInPlace(MpiBuffer.of(extents), Op.max());
    Blocks arrivals = Blocks.of(arriving);
    long kept = count - leaverCount;
    long after = kept + arrivals.total();
    pact.together(
        () -> {
          if (!pact.hasFailed()) {
            outgoing = arena.allocate(leaverCount * extent, Long.BYTES);
            data.reserve(after);
          }
        });
    if (extents[0] != -extents[1]) {
      throw new MpiUsageException(
          "redistribute was given elements of %s and of %s bytes. Use one type on all ranks."
              .formatted(-extents[1], extents[0]));
    }
    var _ = data.extend(Math.max(after - count, 0));
    if (extent > 0) {
      move(arrivals, kept);
    }
    data.truncate(after);
  }

  private void findLeavers(LongToIntFunction ownerOfIndex) {
    Pact.requireGiven(data, "data");
    Pact.requireGiven(ownerOfIndex, "ownerOfIndex");
    count = data.buffer().count();
    extent = data.type().extent();
    for (long index = 0, end = count; index < end; index++) {
      int owner = ownerOfIndex.applyAsInt(index);
      if (owner != rank) {
        noteLeaver(index, owner);
      }
    }
    if (data.count() != count) {
      throw new MpiUsageException("ownerOfIndex changed the number of elements. Let it only read.");
    }
  }

  private void noteLeaver(long index, int owner) {
    if (owner < 0 || owner >= leaving.length) {
      throw pact.noRank("the owner of element " + index, owner);
    }
    if (2 * leaverCount * Long.BYTES == leavers.byteSize()) {
      leavers = arena.allocate(JAVA_LONG, 4 * leaverCount).copyFrom(leavers);
    }
    leavers.setAtIndex(JAVA_LONG, 2 * leaverCount, index);
    leavers.setAtIndex(JAVA_LONG, 2 * leaverCount + 1, owner);
    leaverCount++;
    leaving[owner]++;
  }

  private void move(Blocks arrivals, long kept) {
    Blocks departures = Blocks.of(leaving);
    long[] places = new long[leaving.length];
    Arrays.setAll(places, departures::offset);
    MemorySegment memory = data.buffer().segment();
    // The run of stayers before leaver n moves by lower - n: up at first, and later down.
    long lower = arrivals.offset(rank);
    long turn = Math.min(lower, leaverCount);
    for (long n = 0; n < turn; n++) {
      places[ownerOf(n)]++;
    }
    long[] backwards = places.clone();
    if (turn == leaverCount) {
      moveRun(memory, turn, lower);
    }
    // Each leaver is packed just before a run covers it.
    for (long n = turn - 1; n >= 0; n--) {
      pack(memory, n, --backwards[ownerOf(n)]);
      moveRun(memory, n, lower);
    }
    for (long n = turn; n < leaverCount; n++) {
      pack(memory, n, places[ownerOf(n)]++);
      moveRun(memory, n + 1, lower);
    }
    Arrays.setAll(places, source -> arrivals.offset(source) + (source > rank ? kept : 0));
    pact.ranks.allToAll(data.type().wrap(outgoing), departures, data.buffer(), arrivals.at(places));
  }

  private int ownerOf(long leaver) {
    return (int) leavers.getAtIndex(JAVA_LONG, 2 * leaver + 1);
  }

  private long indexOf(long leaver) {
    return leavers.getAtIndex(JAVA_LONG, 2 * leaver);
  }

  private void pack(MemorySegment memory, long leaver, long place) {
    MemorySegment.copy(memory, indexOf(leaver) * extent, outgoing, place * extent, extent);
  }

  /** Moves the elements between this leaver and the one before it. */
  private void moveRun(MemorySegment memory, long leaver, long lower) {
    long first = leaver == 0 ? 0 : indexOf(leaver - 1) + 1;
    long end = leaver == leaverCount ? count : indexOf(leaver);
    long target = first + lower - leaver;
    if (target != first) {
      MemorySegment.copy(memory, first * extent, memory, target * extent, (end - first) * extent);
    }
  }
}
