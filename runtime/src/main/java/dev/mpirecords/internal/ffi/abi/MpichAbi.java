package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.internal.launch.Family;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/** MPICH and the libraries that share its ABI: Intel MPI, MVAPICH and Cray MPICH. */
class MpichAbi extends Abi {
  MpichAbi() {
    this("mpich");
  }

  MpichAbi(String name) {
    super(name, new StatusLayout(20, 8, 12, 16));
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    Vendor vendor = Vendor.of(version);
    return vendor == Vendor.MPICH || vendor == Vendor.MVAPICH || vendor == Vendor.INTEL;
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    // A build that links PMIx can be started by Open MPI's launcher too.
    return symbols.find("PMIx_Init").isPresent() ? Family.ANY : Family.MPICH;
  }

  @Override
  public boolean isPointer(HandleKind kind) {
    return kind == HandleKind.FILE;
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    return handle.mpich;
  }

  @Override
  public int value(Constant constant) {
    return constant.mpich;
  }

  @Override
  public long address(Sentinel sentinel, SymbolLookup symbols) {
    return switch (sentinel) {
      case IN_PLACE -> -1;
      case STATUS_IGNORE -> 1;
      case UNWEIGHTED -> variable(symbols.findOrThrow("MPI_UNWEIGHTED"));
    };
  }

  @SuppressWarnings("restricted")
  private static long variable(MemorySegment symbol) {
    return symbol.reinterpret(Long.BYTES).get(ValueLayout.JAVA_LONG, 0);
  }

  @Override
  public boolean couldBeDatatype(long handle) {
    return handle == (int) handle && (int) handle >>> 30 != 0 && (handle >> 26 & 0xf) == 3;
  }

  @Override
  public boolean couldBeCommunicator(long handle, SymbolLookup symbols) {
    // Two bits say where the object is stored, four what kind it is, and the rest are an index.
    int storage = (int) handle >>> 30;
    int index = (int) handle & 0x3ffffff;
    boolean isCommunicator = handle == (int) handle && (handle >> 26 & 0xf) == 1;
    return isCommunicator
        && (storage == 3 || (storage == 2 && index < 8) || (storage == 1 && index < 2));
  }
}
