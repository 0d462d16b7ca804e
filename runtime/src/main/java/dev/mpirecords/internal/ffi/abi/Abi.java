package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.internal.launch.Family;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What mpi.h would say about one family of libraries. */
public abstract class Abi {
  /** The size of {@code MPI_Status} and the offsets of its public fields. */
  public record StatusLayout(int size, int source, int tag, int error) {}

  private final String name;
  private final StatusLayout status;

  Abi(String name, StatusLayout status) {
    this.name = name;
    this.status = status;
  }

  /** Every family, in the order in which they are asked to recognize a library. */
  static List<Abi> all() {
    return List.of(new OpenMpiAbi(), new StandardAbi(), new MpichAbi(), new MsMpiAbi());
  }

  /** The family's name in the {@code mpirecords.abi} setting. */
  public final String name() {
    return name;
  }

  /** Whether a library with these symbols and this {@code MPI_Get_library_version} is one. */
  abstract boolean recognizes(SymbolLookup symbols, String version);

  /** Why a library that looks like one of the family must not be used, if there is a reason. */
  @Nullable String defect(String version) {
    return null;
  }

  /** Whose launchers can start a library of this ABI. */
  abstract Family launchers(SymbolLookup symbols, String version);

  Vendor vendor(String version) {
    return Vendor.of(version);
  }

  /** Whether such a handle is a pointer. Otherwise it is an int. */
  public boolean isPointer(HandleKind kind) {
    return true;
  }

  public final int sizeOf(HandleKind kind) {
    return isPointer(kind) ? Long.BYTES : Integer.BYTES;
  }

  /** The most that one call may move, and one datatype may hold. */
  public long mostBytes() {
    return Long.MAX_VALUE;
  }

  public final StatusLayout status() {
    return status;
  }

  public abstract long handle(Predefined handle, SymbolLookup symbols);

  public abstract int value(Constant constant);

  public abstract long address(Sentinel sentinel, SymbolLookup symbols);

  /** False for a number that the library would crash on instead of refusing it as a datatype. */
  public abstract boolean couldBeDatatype(long handle);

  /** Whether MPI can look at this handle without a crash, and might find a communicator. */
  public abstract boolean couldBeCommunicator(long handle, SymbolLookup symbols);

  /** The part of {@code MPI_Error_string}'s text that is right. */
  public String trustedPart(String errorText) {
    return errorText;
  }
}
