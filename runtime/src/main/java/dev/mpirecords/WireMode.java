package dev.mpirecords;

/** How structs look to MPI. Every rank of a job must use the same mode. */
public enum WireMode {
  /** As committed struct datatypes, so any language can be the other side. The default. */
  DATATYPE,
  /** As plain bytes in the type's layout, which is faster, for jobs where every rank is Java. */
  BYTES
}
