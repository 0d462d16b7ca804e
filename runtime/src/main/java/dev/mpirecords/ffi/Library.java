package dev.mpirecords.ffi;

import dev.mpirecords.error.MpiUsageException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** The one libmpi of this process, which is never unloaded. */
@SuppressWarnings("EnumOrdinal") // The tables are read for every message, and must not box.
public final class Library {
  private static volatile @Nullable Library loaded;

  final SymbolLookup symbols;
  final Abi abi;
  final Abi.StatusLayout status;
  private final String path;
  private final String version;
  private final boolean wideHandles;
  private final long[] handles = new long[Predefined.values().length];
  private final int[] values = new int[Constant.values().length];

  Library(String path, String version, SymbolLookup symbols, Abi abi) {
    this.path = path;
    this.version = version;
    this.symbols = symbols;
    this.abi = abi;
    status = abi.status();
    wideHandles = abi.handleLayout().byteSize() == Long.BYTES;
    for (Predefined handle : Predefined.values()) {
      handles[handle.ordinal()] = abi.handle(handle, symbols);
    }
    for (Constant constant : Constant.values()) {
      values[constant.ordinal()] = abi.value(constant);
    }
  }

  static void install(Library library) {
    loaded = library;
  }

  public static Library loaded() {
    Library library = loaded;
    if (library == null) {
      throw new MpiUsageException("MPI is not running yet. Call Mpi.run or Mpi.init first.");
    }
    return library;
  }

  public String path() {
    return path;
  }

  /** The text of {@code MPI_Get_library_version}. */
  public String version() {
    return version;
  }

  public String abiName() {
    return abi.name();
  }

  long handle(Predefined handle) {
    return handles[handle.ordinal()];
  }

  int value(Constant constant) {
    return values[constant.ordinal()];
  }

  int handleSize() {
    return wideHandles ? Long.BYTES : Integer.BYTES;
  }

  /** A handle as this package holds it. One of 32 bits may have been widened without its sign. */
  long foreignHandle(long given) {
    return !wideHandles && given >>> 32 == 0 ? (int) given : given;
  }

  long readHandle(MemorySegment memory, long offset) {
    return wideHandles
        ? memory.get(ValueLayout.JAVA_LONG, offset)
        : memory.get(ValueLayout.JAVA_INT, offset);
  }

  void writeHandle(MemorySegment memory, long offset, long handle) {
    if (wideHandles) {
      memory.set(ValueLayout.JAVA_LONG, offset, handle);
    } else {
      memory.set(ValueLayout.JAVA_INT, offset, (int) handle);
    }
  }
}
