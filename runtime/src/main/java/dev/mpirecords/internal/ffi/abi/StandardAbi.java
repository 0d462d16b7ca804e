package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.internal.launch.Family;
import java.lang.foreign.SymbolLookup;
import org.jspecify.annotations.Nullable;

/** The ABI of the MPI 5.0 standard, chapter 20. */
final class StandardAbi extends Abi {
  StandardAbi() {
    super("standard", new StatusLayout(32, 0, 4, 8));
  }

  @Override
  public boolean recognizes(SymbolLookup symbols, String version) {
    return symbols.find("MPI_Abi_get_version").isPresent() && symbols.find("MPIR_Dup_fn").isEmpty();
  }

  @Override
  public @Nullable String defect(String version) {
    return version.contains("Intel(R) MPI Library 2021")
        ? "follows a draft of the standard ABI, with other constants. Use Intel's libmpi.so.12, and leave mpirecords.abi unset"
        : null;
  }

  @Override
  public Family launchers(SymbolLookup symbols, String version) {
    if (Vendor.of(version) == Vendor.OPEN_MPI) {
      return Family.OPEN_MPI;
    }
    Abi mpich = new MpichAbi();
    return mpich.recognizes(symbols, version) ? mpich.launchers(symbols, version) : Family.ANY;
  }

  @Override
  public long handle(Predefined handle, SymbolLookup symbols) {
    return handle.standard;
  }

  @Override
  public int value(Constant constant) {
    return constant.standard;
  }

  @Override
  public long address(Sentinel sentinel, SymbolLookup symbols) {
    return switch (sentinel) {
      case IN_PLACE -> 1;
      case STATUS_IGNORE -> 0;
      case UNWEIGHTED -> 10;
    };
  }

  /** Avoids {@code Quirk.ERROR_TEXT_NAMES_ANOTHER_CLASS}. */
  @Override
  public String trustedPart(String errorText) {
    int stack = errorText.indexOf("error stack:");
    return stack < 0 ? "" : errorText.substring(stack);
  }

  @Override
  public boolean couldBeDatatype(long handle) {
    // Predefined datatypes are 0x200 to 0x2ff.
    return handle >>> 8 == 2 || Library.loaded().platform.couldBeObject(handle);
  }

  @Override
  public boolean couldBeCommunicator(long handle, SymbolLookup symbols) {
    // Handles that are not predefined point to the library's objects.
    return Library.loaded().platform.couldBeObject(handle)
        || handle == handle(Predefined.COMM_WORLD, symbols)
        || handle == handle(Predefined.COMM_SELF, symbols);
  }
}
