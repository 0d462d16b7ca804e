package dev.mpirecords.ffi;

/** The faults that the loaded library is known for, whichever ABI it is used by. */
final class Faults {
  private static final String VERSION = Library.loaded().version();

  /** See {@link GuardedReceive}. */
  static final boolean TRUNCATION_OVERRUNS = VERSION.contains("Open MPI");

  /** See {@link PackedDetour}. */
  static final boolean BYTES_SPLIT_MEMBERS =
      VERSION.contains("MPICH") || VERSION.contains("MVAPICH");

  /** {@code MPI_Ialltoallv} in place overwrites data that it is sending, if some block is empty. */
  static final boolean ASYNC_IN_PLACE_RACES = VERSION.contains("Open MPI");

  /** See {@link CollectiveCalls#canStartEmptyBlocks}. Any Open MPI may be set to use UCC. */
  static final boolean EMPTY_ASYNC_HANGS = VERSION.contains("Open MPI");

  /** See {@link NativeOps}. */
  static final boolean VECTOR_SUMS_SATURATE = VERSION.contains("Open MPI");

  private Faults() {}
}
