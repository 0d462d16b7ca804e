package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;

/** Checks a number that native code says is an {@code MPI_Comm}, before MPI can crash on it. */
public final class ForeignCommunicator {
  private static final NativeFunction TEST_INTER = new NativeFunction("MPI_Comm_test_inter", "Cp");

  private ForeignCommunicator() {}

  /** Returns the handle as we hold it, with errors set to return. */
  public static long admit(long given) {
    Library library = Library.loaded();
    long handle = library.foreignHandle(HandleKind.COMM, given);
    if (handle == Predefined.COMM_NULL.handle()) {
      throw refusal(given, "is MPI_COMM_NULL", "Skip the ranks that are not members.");
    }
    Scratch scratch = Scratch.get();
    if (!library.abi().couldBeCommunicator(handle, library.symbols())
        || TEST_INTER.callUnchecked(handle, scratch.address(0)) != 0) {
      throw refusal(
          given,
          "is not a live communicator of " + library.path(),
          "Pass the C MPI_Comm itself, not a pointer to it; convert a Fortran handle with MPI_Comm_f2c.");
    }
    if (scratch.getInt(0) != 0) {
      throw refusal(given, "is an intercommunicator", "Wrap the result of MPI_Intercomm_merge.");
    }
    Lifecycle.returnErrors(handle);
    return handle;
  }

  private static MpiUsageException refusal(long handle, String problem, String remedy) {
    return new MpiUsageException("The handle 0x%x %s. %s".formatted(handle, problem, remedy));
  }
}
