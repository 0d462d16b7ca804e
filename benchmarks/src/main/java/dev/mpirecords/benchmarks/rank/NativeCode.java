package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** Calls the C library that the property {@code native} names. One call runs a whole batch. */
@SuppressWarnings("restricted")
final class NativeCode {
  private static final SymbolLookup LIBRARY =
      SymbolLookup.libraryLookup(System.getProperty("native", ""), Arena.global());

  private NativeCode() {}

  static MethodHandle function(String name, FunctionDescriptor signature) {
    return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), signature);
  }

  static MethodHandle test(String name, MemoryLayout... parameters) {
    return function(name, FunctionDescriptor.of(JAVA_INT, parameters));
  }

  static Object call(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  static boolean passes(MethodHandle test, Object... arguments) {
    return (int) call(test, arguments) != 0;
  }
}
