package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;

/** The ways in which the elements of one datatype can be shown to MPI. */
public enum Representation {
  /** The datatype itself. */
  OWN,
  /** The same primitives with no gaps, as in staging memory. */
  PACKED,
  /** The same places in memory, with each record as plain bytes, padding included. */
  BYTES,
  /** What {@link #BYTES} sends, in one run. */
  PACKED_BYTES;

  /** For memory that MPI uses as it lies. */
  public static Representation inPlace(WireMode wire) {
    return wire == WireMode.BYTES ? BYTES : OWN;
  }

  /** For objects and copies, which we lay out in staging memory as suits MPI best. */
  public static Representation staged(WireMode wire) {
    return wire == WireMode.BYTES ? PACKED_BYTES : PACKED;
  }
}
