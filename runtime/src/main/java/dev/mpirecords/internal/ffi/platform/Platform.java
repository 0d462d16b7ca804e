package dev.mpirecords.internal.ffi.platform;

import dev.mpirecords.internal.launch.WindowsHost;
import java.lang.foreign.SymbolLookup;
import org.jspecify.annotations.Nullable;

/** What loading MPI needs of an operating system. A library is known by the system's handle. */
public interface Platform {
  /** Links the system's functions anew, so keep the result. */
  static Platform current() {
    return WindowsHost.IS_THIS ? new MicrosoftWindows() : new Unix();
  }

  /** Keeps the libraries that MPI loads from taking the signals that the JVM needs. */
  void guardSignals();

  /** The handle, or 0 with the reason in {@link #lastError}. */
  long open(String library);

  String lastError();

  /** The handle, or 0 if the library is not in this process. */
  long findLoaded(String library);

  /** Lets the libraries that are loaded later see this one's symbols. */
  void makeGlobal(String library);

  /** The handle of the executable and of every global library. */
  long program();

  /** The file that defines a symbol which this library can see. */
  @Nullable String fileOf(long library, String symbol);

  /** Finds symbols as C code that is linked with this library would. */
  SymbolLookup symbolsOf(long library);

  /** False if following a user's handle as a pointer would crash. */
  boolean couldBeObject(long address);
}
