package dev.mpirecords.internal.ffi.call;

/** Which ranks' contributions are combined for whom. */
public enum ReductionKind {
  REDUCE,
  ALL_REDUCE,
  SCAN,
  EXCLUSIVE_SCAN,
  REDUCE_SCATTER;

  public boolean givesResultTo(int rank, int root) {
    return this == REDUCE ? rank == root : this != EXCLUSIVE_SCAN || rank > 0;
  }
}
