package dev.mpirecords.internal.ffi.platform;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;

/**
 * Links C functions and adapts them all to one Java signature of {@code long}s.
 *
 * <p>A signature has one letter per parameter: {@code i} for an int, {@code l} for a 64-bit integer
 * and {@code p} for a pointer. The result is an int, or a pointer after {@code :p}. Only the low
 * half of an int result is defined, so the caller must narrow it.
 */
public final class Downcalls {
  /** As many as {@code MPI_Rget_accumulate} takes. */
  private static final int MAX_ARGUMENTS = 13;

  private static final MethodType COMMON =
      MethodType.methodType(long.class, Collections.<Class<?>>nCopies(MAX_ARGUMENTS, long.class));

  /**
   * Each distinct descriptor costs the JVM tens of milliseconds at start-up, so most functions
   * share this one. That is sound on every 64-bit system: each of the first eight integers or
   * pointers has a 64-bit place of its own, and a callee ignores arguments beyond its own.
   */
  private static final FunctionDescriptor SHARED = sharedDescriptor();

  /** Beyond these, Apple's ARM convention packs an int into half a place. */
  private static final int MAX_SHARED_ARGUMENTS = 8;

  private Downcalls() {}

  private static FunctionDescriptor sharedDescriptor() {
    MemoryLayout[] parameters = new MemoryLayout[MAX_ARGUMENTS];
    Arrays.fill(parameters, ValueLayout.JAVA_LONG);
    return FunctionDescriptor.of(ValueLayout.JAVA_LONG, parameters);
  }

  /** A handle of the common type that must never be called. It links nothing new. */
  public static MethodHandle placeholder() {
    return link(MemorySegment.ofAddress(1), "");
  }

  /** No call is linked as critical: one that blocks would stop the collector for every thread. */
  @SuppressWarnings("restricted")
  public static MethodHandle link(MemorySegment function, String signature) {
    boolean pointerResult = signature.endsWith(":p");
    MemoryLayout[] parameters = new MemoryLayout[signature.length() - (pointerResult ? 2 : 0)];
    if (parameters.length <= MAX_SHARED_ARGUMENTS) {
      return Linker.nativeLinker().downcallHandle(function, SHARED);
    }
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = layoutOf(signature.charAt(i));
    }
    MethodHandle exact =
        Linker.nativeLinker()
            .downcallHandle(
                function, FunctionDescriptor.of(layoutOf(pointerResult ? 'p' : 'i'), parameters));
    MethodHandle padded =
        MethodHandles.dropArguments(
            exact,
            parameters.length,
            COMMON.parameterList().subList(parameters.length, MAX_ARGUMENTS));
    return MethodHandles.explicitCastArguments(padded, COMMON);
  }

  private static MemoryLayout layoutOf(char letter) {
    return switch (letter) {
      case 'i' -> ValueLayout.JAVA_INT;
      case 'l', 'p' -> ValueLayout.JAVA_LONG;
      default -> throw new IllegalArgumentException("Unknown signature letter " + letter);
    };
  }

  /** Links a function for one call, as loading needs. */
  public static long invoke(MemorySegment function, String signature, long... arguments) {
    return invoke(link(function, signature), arguments);
  }

  public static long invoke(MethodHandle function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, MAX_ARGUMENTS);
    return invoke(
        function, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]);
  }

  public static long invoke(
      MethodHandle function,
      long a,
      long b,
      long c,
      long d,
      long e,
      long f,
      long g,
      long h,
      long i,
      long j,
      long k,
      long l,
      long m) {
    try {
      return (long) function.invokeExact(a, b, c, d, e, f, g, h, i, j, k, l, m);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
