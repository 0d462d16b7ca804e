package dev.mpirecords;

/**
 * How structs look to MPI. Every rank of a communicator must use the same mode. The setting {@code
 * mpirecords.wire} gives the world's, and {@link Communicator#duplicate(WireMode)} chooses another.
 */
public enum WireMode {
  /** As committed struct datatypes, so any language can be the other side. The default. */
  DATATYPE,
  /** As plain bytes in the type's layout, which is faster, if every rank is Java. */
  BYTES
}
