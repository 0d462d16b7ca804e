package dev.mpirecords.internal.ffi.platform;

import dev.mpirecords.internal.launch.Jobs;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Linux and macOS, through dlfcn.h. {@link SymbolLookup#libraryLookup} cannot make a library's
 * symbols global, ask whether it is loaded already, or say why it does not load.
 */
@SuppressWarnings("restricted")
final class Unix implements Platform {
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

  /** Linked on first use, since only a handle from native code needs it. */
  private static final class Pages {
    static final int MS_ASYNC = 1;
    static final MethodHandle MSYNC = link("msync", "pli");
    static final int BYTES = (int) Downcalls.invoke(link("getpagesize", ""));
  }

  /** Links a function of the C library. */
  private static MethodHandle link(String name, String signature) {
    return Downcalls.link(Linker.nativeLinker().defaultLookup().findOrThrow(name), signature);
  }

  @Override
  public void guardSignals() {
    try (Arena arena = Arena.ofConfined()) {
      for (Map.Entry<String, String> guard : Jobs.SIGNAL_GUARDS.entrySet()) {
        long name = arena.allocateFrom(guard.getKey()).address();
        // The 0 leaves a variable that is set as it is.
        Downcalls.invoke(setenv, name, arena.allocateFrom(guard.getValue()).address(), 0);
      }
    }
  }

  @Override
  public long open(String library) {
    return open(library, RTLD_LOCAL);
  }

  @Override
  public long findLoaded(String library) {
    return open(library, RTLD_LOCAL | RTLD_NOLOAD);
  }

  @Override
  public void makeGlobal(String library) {
    open(library, RTLD_GLOBAL);
  }

  private long open(String library, int flags) {
    try (Arena arena = Arena.ofConfined()) {
      return Downcalls.invoke(dlopen, arena.allocateFrom(library).address(), RTLD_LAZY | flags);
    }
  }

  @Override
  public String lastError() {
    long text = Downcalls.invoke(dlerror);
    return text == 0 ? "no reason was given" : textAt(text);
  }

  @Override
  public long program() {
    return program;
  }

  /** The address, or 0. */
  private long symbol(long library, String name) {
    try (Arena arena = Arena.ofConfined()) {
      return Downcalls.invoke(dlsym, library, arena.allocateFrom(name).address());
    }
  }

  @Override
  public @Nullable String fileOf(long library, String name) {
    long address = library == 0 ? 0 : symbol(library, name);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment info = arena.allocate(DL_INFO_POINTERS * Long.BYTES, Long.BYTES);
      return address == 0 || (int) Downcalls.invoke(dladdr, address, info.address()) == 0
          ? null
          : textAt(info.get(ValueLayout.JAVA_LONG, 0));
    }
  }

  /**
   * Global symbols come first. That reaches a preloaded profiler's wrappers, and the copies of Open
   * MPI's handles that a C executable keeps.
   */
  @Override
  public SymbolLookup symbolsOf(long library) {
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

  /** An asynchronous msync does nothing, but fails on a page that is not mapped. */
  @Override
  public boolean couldBeObject(long address) {
    return address % Long.BYTES == 0
        && (int) Downcalls.invoke(Pages.MSYNC, address & -Pages.BYTES, 1, Pages.MS_ASYNC) == 0;
  }

  private static String textAt(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0);
  }
}
