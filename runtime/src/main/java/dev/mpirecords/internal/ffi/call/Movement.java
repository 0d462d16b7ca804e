package dev.mpirecords.internal.ffi.call;

/** The collectives that move data without combining it: who sends what to whom. */
public enum Movement {
  BROADCAST,
  GATHER,
  SCATTER,
  ALL_GATHER,
  ALL_TO_ALL,
  NEIGHBOR_ALL_GATHER,
  NEIGHBOR_ALL_TO_ALL;

  public boolean sends(boolean atRoot) {
    return atRoot || (this != BROADCAST && this != SCATTER);
  }

  public boolean receives(boolean atRoot) {
    return atRoot ? this != BROADCAST : this != GATHER;
  }

  /** Whether a sender has a block for each peer, rather than one for all. */
  public boolean sendsToEach() {
    return this == SCATTER || this == ALL_TO_ALL || this == NEIGHBOR_ALL_TO_ALL;
  }

  /** Whether a receiver gets a block from each peer, rather than one from the root. */
  public boolean receivesFromEach() {
    return this != BROADCAST && this != SCATTER;
  }
}
