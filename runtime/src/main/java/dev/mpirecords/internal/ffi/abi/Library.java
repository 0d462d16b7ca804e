package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.platform.Platform;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** The one libmpi of this process, which is never unloaded. */
@SuppressWarnings("EnumOrdinal") // The tables are read for every message, and must not box.
public final class Library {
  private static volatile @Nullable Library loaded;

  final Platform platform;
  private final SymbolLookup symbols;
  private final Abi abi;
  private final Vendor vendor;
  private final String path;
  private final String version;
  private final long[] handles = new long[Predefined.values().length];
  private final int[] values = new int[Constant.values().length];

  Library(Platform platform, String path, String version, SymbolLookup symbols, Abi abi) {
    this.platform = platform;
    this.path = path;
    this.version = version;
    this.symbols = symbols;
    this.abi = abi;
    vendor = abi.vendor(version);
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

  public Vendor vendor() {
    return vendor;
  }

  public Abi abi() {
    return abi;
  }

  public SymbolLookup symbols() {
    return symbols;
  }

  long handle(Predefined handle) {
    return handles[handle.ordinal()];
  }

  int value(Constant constant) {
    return values[constant.ordinal()];
  }

  public int sizeOf(HandleKind kind) {
    return abi.sizeOf(kind);
  }

  /** A handle as we hold it. One of 32 bits may have been widened without its sign. */
  public long foreignHandle(HandleKind kind, long given) {
    return !abi.isPointer(kind) && given >>> 32 == 0 ? (int) given : given;
  }

  public long readHandle(HandleKind kind, MemorySegment memory, long offset) {
    return abi.isPointer(kind)
        ? memory.get(ValueLayout.JAVA_LONG, offset)
        : memory.get(ValueLayout.JAVA_INT, offset);
  }

  public void writeHandle(HandleKind kind, MemorySegment memory, long offset, long handle) {
    if (abi.isPointer(kind)) {
      memory.set(ValueLayout.JAVA_LONG, offset, handle);
    } else {
      memory.set(ValueLayout.JAVA_INT, offset, (int) handle);
    }
  }
}
