package dev.mpirecords.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The functions of dlfcn.h. {@link SymbolLookup#libraryLookup} cannot make a library's symbols
 * global, ask whether it is loaded already, or say why it does not load.
 */
@SuppressWarnings("restricted")
final class DynamicLinker {
  private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");
  private static final int RTLD_LAZY = 1;
  private static final int RTLD_LOCAL = MAC ? 0x4 : 0;
  private static final int RTLD_NOLOAD = MAC ? 0x10 : 0x4;
  private static final int RTLD_GLOBAL = MAC ? 0x8 : 0x100;
  private static final int DL_INFO_POINTERS = 4;

  // All are linked ahead, since linking between dlopen and dlerror could clear the error.
  private final MethodHandle dlopen = link("dlopen", "pi:p");
  private final MethodHandle dlerror = link("dlerror", ":p");
  private final MethodHandle dlsym = link("dlsym", "pp:p");
  private final MethodHandle dladdr = link("dladdr", "pp");
  private final MethodHandle setenv = link("setenv", "ppi");
  private final long program = Downcalls.invoke(dlopen, 0, RTLD_LAZY);

  /** Links a function of the C library. */
  static MethodHandle link(String name, String signature) {
    return Downcalls.link(Linker.nativeLinker().defaultLookup().findOrThrow(name), signature);
  }

  /** Sets a variable in C's environment, unless it is set. */
  void setDefault(String variable, String value) {
    try (Arena arena = Arena.ofConfined()) {
      Downcalls.invoke(
          setenv, arena.allocateFrom(variable).address(), arena.allocateFrom(value).address(), 0);
    }
  }

  /** The handle, or 0 with the reason in {@link #lastError}. */
  long open(String library) {
    return open(library, RTLD_LOCAL);
  }

  /** The handle, or 0 if the library is not in this process. */
  long findLoaded(String library) {
    return open(library, RTLD_LOCAL | RTLD_NOLOAD);
  }

  void makeGlobal(String library) {
    open(library, RTLD_GLOBAL);
  }

  private long open(String library, int flags) {
    try (Arena arena = Arena.ofConfined()) {
      return Downcalls.invoke(dlopen, arena.allocateFrom(library).address(), RTLD_LAZY | flags);
    }
  }

  String lastError() {
    long text = Downcalls.invoke(dlerror);
    return text == 0 ? "no reason was given" : textAt(text);
  }

  /** The handle of the executable and of every global library. */
  long program() {
    return program;
  }

  /** The address, or 0. */
  long symbol(long library, String name) {
    try (Arena arena = Arena.ofConfined()) {
      return Downcalls.invoke(dlsym, library, arena.allocateFrom(name).address());
    }
  }

  /** The file that defines a symbol which this library can see. */
  @Nullable String fileOf(long library, String name) {
    long address = library == 0 ? 0 : symbol(library, name);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment info = arena.allocate(DL_INFO_POINTERS * Long.BYTES, Long.BYTES);
      return address == 0 || (int) Downcalls.invoke(dladdr, address, info.address()) == 0
          ? null
          : textAt(info.get(ValueLayout.JAVA_LONG, 0));
    }
  }

  /**
   * Finds symbols as C code would: global ones first. That reaches a preloaded profiler's wrappers,
   * and the copies of Open MPI's handles that a C executable keeps.
   */
  SymbolLookup symbolsOf(long library) {
    return new SymbolLookup() {
      @Override
      public Optional<MemorySegment> find(String name) {
        long address = symbol(program, name);
        if (address == 0) {
          address = symbol(library, name);
        }
        return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
      }
    };
  }

  private static String textAt(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0);
  }
}
