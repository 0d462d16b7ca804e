package dev.mpirecords.ffi;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.launch.LibrarySearch;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens libmpi and finds its ABI. */
@SuppressWarnings("restricted")
public final class Loader {
  /** RTLD_LAZY | RTLD_GLOBAL in dlfcn.h: Open MPI's plug-ins look for libmpi's symbols. */
  private static final int OPEN_FLAGS = 0x101;

  private static final int MAX_VERSION_BYTES = 8192;

  private Loader() {}

  /** Loads the named library, or else the one that belongs to the launcher. */
  public static void load(@Nullable String library, @Nullable String abiName) {
    SymbolLookup libc = Linker.nativeLinker().defaultLookup();
    List<String> candidates = library == null ? LibrarySearch.candidates() : List.of(library);
    try (Arena arena = Arena.ofConfined()) {
      // These libraries would otherwise take SIGSEGV, which compiled null checks rely on.
      for (String name : List.of("UCX_ERROR_SIGNALS", "IPATH_NO_BACKTRACE", "HFI_NO_BACKTRACE")) {
        String value = name.startsWith("UCX") ? "" : "1";
        Downcalls.invoke(
            libc.findOrThrow("setenv"),
            "ppi",
            arena.allocateFrom(name).address(),
            arena.allocateFrom(value).address(),
            0);
      }
      for (String path : candidates) {
        if (Downcalls.invoke(
                libc.findOrThrow("dlopen"), "pi:p", arena.allocateFrom(path).address(), OPEN_FLAGS)
            == 0) {
          continue;
        }
        SymbolLookup symbols = SymbolLookup.libraryLookup(path, Arena.global());
        MemorySegment text = arena.allocate(MAX_VERSION_BYTES);
        Downcalls.invoke(
            symbols.findOrThrow("MPI_Get_library_version"),
            "pp",
            text.address(),
            arena.allocate(Long.BYTES).address());
        String version = text.getString(0);
        for (Abi abi : Abi.all()) {
          if (abiName == null ? abi.recognizes(symbols, version) : abi.name().equals(abiName)) {
            Library.install(new Library(path, version, symbols, abi));
            return;
          }
        }
      }
    }
    throw new MpiSetupException("No MPI library was found. Tried " + candidates + ".");
  }
}
