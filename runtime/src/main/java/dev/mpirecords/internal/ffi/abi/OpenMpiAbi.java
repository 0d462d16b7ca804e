package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.internal.ffi.platform.Downcalls;
import dev.mpirecords.internal.launch.Family;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Open MPI's own ABI, whose handles are the addresses of exported symbols. */
final class OpenMpiAbi extends Abi {
  private static final int MOST_COMMUNICATORS = 1 << 16;

  OpenMpiAbi() {
    super("openmpi", new StatusLayout(24, 0, 4, 8));
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    return symbols.find("ompi_mpi_comm_world").isPresent() && !speaksStandardAbi(symbols);
  }

  /** Both libraries of Open MPI 6 show the same symbols, and libmpi answers this with -1. */
  private static boolean speaksStandardAbi(SymbolLookup symbols) {
    MemorySegment query = symbols.find("MPI_Abi_get_version").orElse(null);
    if (query == null) {
      return false;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment version = arena.allocate(ValueLayout.JAVA_INT, 2);
      Downcalls.invoke(query, "pp", version.address(), version.address() + Integer.BYTES);
      return version.get(ValueLayout.JAVA_INT, 0) > 0;
    }
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    return Family.OPEN_MPI;
  }

  /** A library that is derived from Open MPI may go by another name. */
  @Override
  public Vendor vendor(String version) {
    return Vendor.OPEN_MPI;
  }

  @Override
  public boolean couldBeDatatype(long handle) {
    // No table lists the datatypes, so all that can be asked is whether this is an address.
    return Library.loaded().platform.couldBeObject(handle);
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    return symbols.findOrThrow(handle.openMpi).address();
  }

  @Override
  public int value(Constant constant) {
    return constant.openMpi;
  }

  @Override
  public long address(Sentinel sentinel, SymbolLookup symbols) {
    return switch (sentinel) {
      case IN_PLACE -> 1;
      case STATUS_IGNORE -> 0;
      case UNWEIGHTED -> 2;
    };
  }

  @Override
  public boolean couldBeCommunicator(long handle, SymbolLookup symbols) {
    // A wild pointer must not be followed. Every communicator is in the table of Fortran handles.
    MethodHandle fromFortran = Downcalls.link(symbols.findOrThrow("MPI_Comm_f2c"), "i:p");
    for (int index = 0; handle != 0 && index < MOST_COMMUNICATORS; index++) {
      if (Downcalls.invoke(fromFortran, index) == handle) {
        return true;
      }
    }
    return false;
  }
}
