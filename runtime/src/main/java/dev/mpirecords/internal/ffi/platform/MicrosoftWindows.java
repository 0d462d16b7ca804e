package dev.mpirecords.internal.ffi.platform;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Microsoft Windows, through kernel32.dll. Paths go as UTF-16, which no code page can spoil. */
@SuppressWarnings("restricted")
final class MicrosoftWindows implements Platform {
  private static final int LONGEST_TEXT = 32_767;
  private static final int FORMAT_MESSAGE_FROM_SYSTEM = 0x1000;
  private static final int FORMAT_MESSAGE_IGNORE_INSERTS = 0x200;
  private static final int LOAD_WITH_ALTERED_SEARCH_PATH = 0x8;
  private static final long ERROR_OFFSET =
      Linker.Option.captureStateLayout()
          .byteOffset(MemoryLayout.PathElement.groupElement("GetLastError"));

  private final SymbolLookup kernel = SymbolLookup.libraryLookup("kernel32", Arena.global());
  private final MethodHandle getProcAddress = link("GetProcAddress", "pp:p");
  private final MethodHandle getModuleHandle = link("GetModuleHandleW", "p:p");

  /** The JVM may overwrite the thread's last error as soon as a call has returned. */
  private final MethodHandle loadLibrary =
      Linker.nativeLinker()
          .downcallHandle(
              kernel.findOrThrow("LoadLibraryExW"),
              FunctionDescriptor.of(
                  ValueLayout.JAVA_LONG,
                  ValueLayout.ADDRESS,
                  ValueLayout.JAVA_LONG,
                  ValueLayout.JAVA_INT),
              Linker.Option.captureCallState("GetLastError"));

  private int lastError;

  private MethodHandle link(String name, String signature) {
    return Downcalls.link(kernel.findOrThrow(name), signature);
  }

  /** Windows has neither the signals nor the libraries that take them. */
  @Override
  public void guardSignals() {}

  @Override
  public long open(String library) {
    // With this flag, what the library needs is found beside it.
    int flags = isPath(library) ? LOAD_WITH_ALTERED_SEARCH_PATH : 0;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
      long handle = (long) loadLibrary.invokeExact(state, nameOf(library, arena), 0L, flags);
      lastError = state.get(ValueLayout.JAVA_INT, ERROR_OFFSET);
      return handle;
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static boolean isPath(String library) {
    return new File(library).getParent() != null;
  }

  /** The system takes neither forward slashes nor, with our flag, a relative path. */
  private static MemorySegment nameOf(String library, Arena arena) {
    return arena.allocateFrom(
        isPath(library) ? new File(library).getAbsolutePath() : library, UTF_16LE);
  }

  @Override
  public String lastError() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(ValueLayout.JAVA_CHAR, LONGEST_TEXT + 1);
      int flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
      MethodHandle format = link("FormatMessageW", "ipiipip");
      Downcalls.invoke(format, flags, 0, lastError, 0, text.address(), LONGEST_TEXT, 0);
      // Some texts have a place for the file's name.
      return text.getString(0, UTF_16LE).replace("%1", "It").strip() + " (error " + lastError + ")";
    }
  }

  @Override
  public long findLoaded(String library) {
    try (Arena arena = Arena.ofConfined()) {
      return Downcalls.invoke(getModuleHandle, nameOf(library, arena).address());
    }
  }

  /** There is no global scope: every import names its library. */
  @Override
  public void makeGlobal(String library) {}

  @Override
  public long program() {
    return Downcalls.invoke(getModuleHandle, 0);
  }

  /** The address, or 0. */
  private long symbol(long library, String name) {
    try (Arena arena = Arena.ofConfined()) {
      return Downcalls.invoke(getProcAddress, library, arena.allocateFrom(name).address());
    }
  }

  @Override
  public @Nullable String fileOf(long library, String name) {
    if (library == 0 || symbol(library, name) == 0) {
      return null;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment path = arena.allocate(ValueLayout.JAVA_CHAR, LONGEST_TEXT + 1);
      Downcalls.invoke(link("GetModuleFileNameW", "ppi"), library, path.address(), LONGEST_TEXT);
      return path.getString(0, UTF_16LE);
    }
  }

  @Override
  public SymbolLookup symbolsOf(long library) {
    return name -> {
      long address = symbol(library, name);
      return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
    };
  }

  /** MS-MPI is the only library here, and its communicators and datatypes are no pointers. */
  @Override
  public boolean couldBeObject(long address) {
    return false;
  }
}
