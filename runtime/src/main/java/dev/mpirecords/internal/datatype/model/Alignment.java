package dev.mpirecords.internal.datatype.model;

import java.util.IdentityHashMap;

/** Whether every run of a footprint starts at a multiple of a size. */
public final class Alignment {
  private static final long MIXED = -1;

  private final long size;

  /** A footprint may hold one part in many places, at every level. */
  private final IdentityHashMap<Footprint, Long> known = new IdentityHashMap<>();

  private Alignment(long size) {
    this.size = size;
  }

  public static boolean holds(Footprint footprint, long size) {
    return new Alignment(size).remainder(footprint) == 0;
  }

  /** What is left when the start of each run is divided by the size, unless they differ. */
  private long remainder(Footprint footprint) {
    Long result = known.get(footprint);
    if (result == null) {
      result =
          switch (footprint) {
            case Footprint.Repeat repeat ->
                repeat.stride() % size == 0 ? remainder(repeat.each()) : MIXED;
            case Footprint.Sequence sequence -> remainderOfParts(sequence);
            default -> Math.floorMod(footprint.low(), size);
          };
      known.put(footprint, result);
    }
    return result;
  }

  private long remainderOfParts(Footprint.Sequence sequence) {
    long lowest = Math.floorMod(sequence.low(), size);
    for (Footprint.Placed part : sequence.parts()) {
      long own = remainder(part.footprint());
      if (own == MIXED || Math.floorMod(part.offset() + own, size) != lowest) {
        return MIXED;
      }
    }
    return lowest;
  }
}
