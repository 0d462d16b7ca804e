package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.HandleKind;
import java.util.Arrays;
import java.util.Locale;

/**
 * A collective function and its async form, which takes a request after the same arguments. Keep
 * each in a {@code static final} field, as {@link NativeFunction} explains.
 */
record CollectiveFunction(NativeFunction blocking, NativeFunction asyncForm) {
  /** Takes the blocking function's name without {@code MPI_}, and its signature. */
  static CollectiveFunction of(String name, String signature) {
    return new CollectiveFunction(
        new NativeFunction("MPI_".concat(name), signature),
        new NativeFunction("MPI_I".concat(name.toLowerCase(Locale.ROOT)), signature.concat("p")));
  }

  /** The {@code _c} forms, which only libraries of MPI 4 and later have. */
  CollectiveFunction large() {
    return new CollectiveFunction(blocking.large(), asyncForm.large());
  }

  /** Returns the request if {@code async}, and otherwise 0. Pad the arguments with zeros. */
  long call(boolean async, long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    if (async) {
      return start(a, b, c, d, e, f, g, h, i);
    }
    blocking.call(a, b, c, d, e, f, g, h, i);
    return 0;
  }

  private long start(long... padded) {
    Scratch scratch = Scratch.get();
    long[] arguments = Arrays.copyOf(padded, asyncForm.signature().length());
    arguments[arguments.length - 1] = scratch.address(0);
    asyncForm.call(arguments);
    return scratch.getHandle(HandleKind.REQUEST, 0);
  }
}
