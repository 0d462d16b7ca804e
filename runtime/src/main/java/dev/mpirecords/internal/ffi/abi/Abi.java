package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.internal.launch.Family;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What mpi.h would say about one family of libraries. */
public interface Abi {
  /** The size of {@code MPI_Status} and the offsets of its public fields. */
  record StatusLayout(int size, int source, int tag, int error) {}

  /** Every family, in the order in which they are asked to recognize a library. */
  static List<Abi> all() {
    return List.of(new OpenMpiAbi(), new StandardAbi(), new MpichAbi());
  }

  /** The family's name in the {@code mpirecords.abi} setting. */
  String name();

  /** Whether a library with these symbols and this {@code MPI_Get_library_version} is one. */
  boolean recognizes(SymbolLookup symbols, String version);

  /** Why a library that looks like one of the family must not be used, if there is a reason. */
  default @Nullable String defect(String version) {
    return null;
  }

  /** Whose launchers can start a library of this ABI. */
  Family launchers(SymbolLookup symbols, String version);

  default Vendor vendor(String version) {
    return Vendor.of(version);
  }

  /** Whether such a handle is a pointer. Otherwise it is an int. */
  default boolean isPointer(HandleKind kind) {
    return true;
  }

  StatusLayout status();

  long handle(Predefined handle, SymbolLookup symbols);

  int value(Constant constant);

  long address(Sentinel sentinel, SymbolLookup symbols);

  /** False for a number that the library would crash on instead of refusing it as a datatype. */
  boolean couldBeDatatype(long handle);

  /** Whether MPI can look at this handle without a crash, and might find a communicator. */
  boolean couldBeCommunicator(long handle, SymbolLookup symbols);

  /** The part of {@code MPI_Error_string}'s text that is right. */
  default String trustedPart(String errorText) {
    return errorText;
  }
}
