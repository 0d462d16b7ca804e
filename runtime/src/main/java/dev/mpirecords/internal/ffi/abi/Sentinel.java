package dev.mpirecords.internal.ffi.abi;

/** MPI's special addresses, each named as in mpi.h without {@code MPI_}. */
public enum Sentinel {
  IN_PLACE,
  STATUS_IGNORE,
  UNWEIGHTED;

  /** The address in the loaded library. */
  public long address() {
    Library library = Library.loaded();
    return library.abi().address(this, library.symbols());
  }
}
