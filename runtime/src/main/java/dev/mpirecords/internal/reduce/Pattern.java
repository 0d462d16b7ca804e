package dev.mpirecords.internal.reduce;

/** Which ranks' contributions are combined for whom. */
public enum Pattern {
  REDUCE,
  ALL_REDUCE,
  SCAN,
  EXCLUSIVE_SCAN,
  REDUCE_SCATTER;

  boolean givesResultTo(int rank, int root) {
    return this == REDUCE ? rank == root : this != EXCLUSIVE_SCAN || rank > 0;
  }
}
