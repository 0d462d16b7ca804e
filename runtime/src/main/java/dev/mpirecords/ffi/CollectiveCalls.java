package dev.mpirecords.ffi;

/** MPI's collective functions. */
public final class CollectiveCalls {
  private static final NativeFunction BARRIER = new NativeFunction("MPI_Barrier", "h");

  private CollectiveCalls() {}

  public static void barrier(long communicator) {
    BARRIER.call(communicator);
  }
}
