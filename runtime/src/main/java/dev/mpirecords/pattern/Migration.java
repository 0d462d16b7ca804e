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
  private static final int OWNER_BITS = 26;

  /** Short loops in methods of their own are compiled once, and not again in every call. */
  private static final int AT_ONCE = 512;

  private final Pact pact;
  private final GrowableBuffer<T> data;
  private final Arena arena;
  private final int rank;
  private final long[] leaving;
  private final long[] arriving;

  /** Where the packed elements for each rank start. */
  private final long[] firstPlaces;

  private long count;
  private long extent;

  /**
   * For each element that leaves, its index, and then its number among its owner's with that owner.
   */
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
    firstPlaces = new long[leaving.length];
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
    int[] owners = new int[AT_ONCE];
    int[] places = new int[AT_ONCE];
    for (long first = 0; first < count; first += AT_ONCE) {
      askOwners(ownerOfIndex, first, owners, places);
    }
    if (data.count() != count) {
      throw new MpiUsageException("ownerOfIndex changed the number of elements. Let it only read.");
    }
  }

  /** Has no branch on an owner, which the processor could not predict. */
  private void askOwners(LongToIntFunction ownerOfIndex, long first, int[] owners, int[] places) {
    int found = 0;
    for (int i = 0, end = (int) Math.min(AT_ONCE, count - first); i < end; i++) {
      int owner = ownerOfIndex.applyAsInt(first + i);
      owners[found] = owner;
      places[found] = i;
      found += ((owner - rank) | (rank - owner)) >>> (Integer.SIZE - 1);
    }
    for (int i = 0; i < found; i++) {
      noteLeaver(first + places[i], owners[i]);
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
    leavers.setAtIndex(JAVA_LONG, 2 * leaverCount + 1, leaving[owner]++ << OWNER_BITS | owner);
    leaverCount++;
  }

  private void move(Blocks arrivals, long kept) {
    Blocks departures = Blocks.of(leaving);
    Arrays.setAll(firstPlaces, departures::offset);
    closeUp(data.buffer().segment(), arrivals.offset(rank));
    long[] places = new long[leaving.length];
    Arrays.setAll(places, source -> arrivals.offset(source) + (source > rank ? kept : 0));
    pact.ranks.allToAll(data.type().wrap(outgoing), departures, data.buffer(), arrivals.at(places));
  }

  /**
   * Packs each leaver just before it is covered. The run of stayers before leaver n moves by {@code
   * lower - n}, where {@code lower} elements come from lower ranks: up at first, and later down.
   */
  private void closeUp(MemorySegment memory, long lower) {
    long turn = Math.min(lower, leaverCount);
    // Runs that move up must start from the top, but memory is much faster to read upwards. So they
    // go in groups that are no longer than their move.
    for (long end = turn, first; end > 0; end = first) {
      first = Math.max(end - AT_ONCE, 0);
      while (first < end - 1 && endOfRun(end) - indexOf(first) > lower - end) {
        first = (first + end) / 2;
      }
      moveGroup(memory, first, end, lower);
    }
    moveRun(memory, 0, lower);
    for (long first = turn; first < leaverCount; first += AT_ONCE) {
      moveGroup(memory, first, Math.min(first + AT_ONCE, leaverCount), lower);
    }
  }

  /** Packs some leavers, and moves the run after each. */
  private void moveGroup(MemorySegment memory, long first, long end, long lower) {
    for (int i = 0; i < (int) (end - first); i++) {
      pack(memory, first + i);
      moveRun(memory, first + i + 1, lower);
    }
  }

  private long indexOf(long leaver) {
    return leavers.getAtIndex(JAVA_LONG, 2 * leaver);
  }

  private long endOfRun(long leaver) {
    return leaver == leaverCount ? count : indexOf(leaver);
  }

  private void pack(MemorySegment memory, long leaver) {
    long ticket = leavers.getAtIndex(JAVA_LONG, 2 * leaver + 1);
    long place = firstPlaces[(int) (ticket % (1 << OWNER_BITS))] + (ticket >>> OWNER_BITS);
    MemorySegment.copy(memory, indexOf(leaver) * extent, outgoing, place * extent, extent);
  }

  /** Moves the elements between this leaver and the one before it. */
  private void moveRun(MemorySegment memory, long leaver, long lower) {
    long first = leaver == 0 ? 0 : indexOf(leaver - 1) + 1;
    long end = endOfRun(leaver);
    long target = first + lower - leaver;
    if (target != first) {
      MemorySegment.copy(memory, first * extent, memory, target * extent, (end - first) * extent);
    }
  }
}
