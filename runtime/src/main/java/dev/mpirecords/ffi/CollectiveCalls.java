package dev.mpirecords.ffi;

/** MPI's collective functions. With {@code async}, each starts its twin and returns the request. */
public final class CollectiveCalls {
  private static final CollectiveFunction BARRIER = CollectiveFunction.of("Barrier", "h");

  private CollectiveCalls() {}

  public static long barrier(long communicator, boolean async) {
    return BARRIER.call(async, communicator, 0, 0, 0, 0, 0, 0);
  }
}
