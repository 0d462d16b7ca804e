package dev.mpirecords.internal.codec;

import dev.mpirecords.type.MpiData;

/** A buffer seen through another datatype than its own. */
public non-sealed interface Overlay extends MpiData {
  Buffer<?> buffer();

  /** How many times the datatype repeats. */
  long count();
}
