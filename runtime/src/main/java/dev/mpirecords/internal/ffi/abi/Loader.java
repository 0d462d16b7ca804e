package dev.mpirecords.internal.ffi.abi;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.ffi.platform.Downcalls;
import dev.mpirecords.internal.ffi.platform.Platform;
import dev.mpirecords.internal.launch.Family;
import dev.mpirecords.internal.launch.LibrarySearch;
import dev.mpirecords.internal.launch.LoadedMpi;
import dev.mpirecords.internal.launch.Origin;
import dev.mpirecords.internal.launch.WindowsHost;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens libmpi, finds its ABI, and refuses a library that would crash or mislead. */
public final class Loader {
  /** Every MPI defines it, and a profiler that wraps MPI does not. */
  private static final String MARK = "PMPI_Get_library_version";

  private static final int MAX_VERSION_BYTES = 8192;

  /** What we opened ourselves. After a refusal, a second try must not take it for native code's. */
  private static final Set<Long> OPENED = new HashSet<>();

  private record Opened(long handle, String path) {}

  private final Platform platform = Platform.current();
  private final Origin origin = Origin.ofThisProcess();

  private Loader() {}

  /** Takes the library that native code has loaded, else the named one, else the launcher's. */
  public static void load(@Nullable String library, @Nullable String abiName) {
    if (abiName != null && !abiNames().contains(abiName)) {
      throw new MpiSetupException(
          "mpirecords.abi (or MPIRECORDS_ABI) is \"%s\". Use one of %s, or leave it unset."
              .formatted(abiName, abiNames()));
    }
    try {
      Loader loader = new Loader();
      loader.install(loader.open(library, abiName), abiName);
    } catch (IllegalCallerException denied) {
      Module module = Loader.class.getModule();
      throw new MpiSetupException(
          "The JVM denies the native access that MPI needs. Start java with --enable-native-access="
              + (module.isNamed() ? module.getName() : "ALL-UNNAMED")
              + ".",
          denied);
    }
  }

  private static List<String> abiNames() {
    List<String> names = new ArrayList<>();
    for (Abi abi : Abi.all()) {
      names.add(abi.name());
    }
    return names;
  }

  private Opened open(@Nullable String library, @Nullable String abiName) {
    Opened resident = findResident();
    if (resident != null) {
      if (library != null
          && !resident.path().equals(platform.fileOf(platform.findLoaded(library), MARK))) {
        throw new MpiSetupException(
            "mpirecords.library is %s, but native code has loaded %s already, and a process can have one MPI. Leave the setting unset."
                .formatted(library, resident.path()));
      }
      return resident;
    }
    platform.guardSignals();
    StringBuilder tried = new StringBuilder();
    for (String name :
        library == null ? LibrarySearch.candidates(origin, abiName) : List.of(library)) {
      long handle = platform.open(name);
      String reason = handle == 0 ? platform.lastError() : "it is not a library of MPI 3 or later";
      String path = platform.fileOf(handle, MARK);
      if (path != null) {
        OPENED.add(handle);
        return new Opened(handle, path);
      }
      tried.append("\n  ").append(name).append(": ").append(reason.replace(name + ": ", ""));
    }
    throw new MpiSetupException(
        "No MPI library could be loaded. Tried:" + tried + "\n" + remedy(library, abiName));
  }

  private static String remedy(@Nullable String library, @Nullable String abiName) {
    if (library != null) {
      return "Set mpirecords.library (or MPIRECORDS_LIBRARY) to the file of a libmpi, or leave it unset.";
    }
    return "standard".equals(abiName)
        ? "mpirecords.abi=standard needs an MPI that has libmpi_abi, such as MPICH 5. Use its mpiexec, or leave the setting unset."
        : LibrarySearch.INSTALL
            + ", put its mpiexec on the PATH, or set mpirecords.library (or MPIRECORDS_LIBRARY) to its libmpi.";
  }

  private @Nullable Opened findResident() {
    List<Long> handles = new ArrayList<>();
    for (String name : LibrarySearch.knownNames()) {
      handles.add(platform.findLoaded(name));
    }
    handles.add(platform.program());
    for (long handle : handles) {
      String path = platform.fileOf(handle, MARK);
      if (path != null && !OPENED.contains(handle)) {
        return new Opened(handle, path);
      }
    }
    return null;
  }

  private void install(Opened library, @Nullable String abiName) {
    SymbolLookup symbols = platform.symbolsOf(library.handle());
    String version = versionOf(symbols);
    Abi abi = recognize(symbols, version);
    String problem =
        abi == null
            ? "has an ABI that is none of " + abiNames() + ". Use Open MPI or a relative of MPICH"
            : problemWith(abi, symbols, version, abiName);
    if (abi == null || problem != null) {
      throw new MpiSetupException(
          library.path() + " (" + LoadedMpi.titleOf(version) + ") " + problem + ".");
    }
    // Open MPI's plug-ins look for libmpi's symbols in the global scope.
    platform.makeGlobal(library.path());
    LoadedMpi.publish(new LoadedMpi(library.path(), version, abi.name()));
    Library.install(new Library(platform, library.path(), version, symbols, abi));
  }

  private @Nullable String problemWith(
      Abi abi, SymbolLookup symbols, String version, @Nullable String abiName) {
    if (WindowsHost.IS_THIS && !(abi instanceof MsMpiAbi)) {
      // Their tables of handles are those of 64-bit Unix, where C's long has another size.
      return "is not MS-MPI, the only MPI that is supported on Windows. Install that, or use WSL";
    }
    if (abiName != null && !abiName.equals(abi.name())) {
      return "has the ABI %s, but mpirecords.abi is %s. Leave the setting unset, or choose another library"
          .formatted(abi.name(), abiName);
    }
    Family needed = abi.launchers(symbols, version);
    if (needed != Family.ANY && origin.family() != Family.ANY && needed != origin.family()) {
      return "belongs to %s, but %s started this process, so every rank would be alone. Use the library's own mpiexec, or leave mpirecords.library unset"
          .formatted(needed, origin.describe());
    }
    return abi.defect(version);
  }

  private static @Nullable Abi recognize(SymbolLookup symbols, String version) {
    for (Abi abi : Abi.all()) {
      if (abi.recognizes(symbols, version)) {
        return abi;
      }
    }
    return null;
  }

  private static String versionOf(SymbolLookup symbols) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(MAX_VERSION_BYTES + 1);
      long length = arena.allocate(Integer.BYTES, Integer.BYTES).address();
      Downcalls.invoke(symbols.findOrThrow(MARK), "pp", text.address(), length);
      return text.getString(0);
    }
  }
}
