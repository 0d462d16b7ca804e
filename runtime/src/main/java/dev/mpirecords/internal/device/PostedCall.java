package dev.mpirecords.internal.device;

/** What a device thread posted, not yet checked. The peer is a reduction's root. */
record PostedCall(
    int operation,
    long sendAddress,
    long receiveAddress,
    long count,
    int type,
    int op,
    int peer,
    int tag,
    int communicator) {
  static final int SEND = 1;
  static final int RECEIVE = 2;
  static final int REDUCE = 3;
  static final int ALL_REDUCE = 4;

  /** The send address that stands for MPI_IN_PLACE. */
  static final long IN_PLACE = 1;
}
