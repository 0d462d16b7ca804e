package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.platform.Downcalls;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MutableCallSite;

/**
 * An MPI function that is linked on first use and whose error code becomes an exception.
 *
 * <p>Keep each in a {@code static final} field. The compiler trusts a record's fields and a call
 * site's target, so it then inlines the downcall. Calls of up to nine arguments have overloads that
 * allocate nothing; pad the arguments with zeros.
 *
 * @param signature as {@link Downcalls} defines it, with two more kinds of letter: a {@link
 *     HandleKind}'s, and {@code n} for an int that is an MPI_Count in the function's {@code _c}
 *     form
 */
record NativeFunction(String name, String signature, MutableCallSite site) {
  private static final MethodHandle UNLINKED = Downcalls.placeholder();

  NativeFunction(String name, String signature) {
    this(name, signature, new MutableCallSite(UNLINKED));
  }

  boolean exists() {
    return Library.loaded().symbols().find(name).isPresent();
  }

  /** The {@code _c} form, which only libraries of MPI 4 and later have. */
  NativeFunction large() {
    return new NativeFunction(name + "_c", signature.replace('n', 'l'));
  }

  private MethodHandle target() {
    MethodHandle target = site.getTarget();
    return target.equals(UNLINKED) ? link() : target;
  }

  private MethodHandle link() {
    Library library = Library.loaded();
    MemorySegment address = library.symbols().find(name).orElse(null);
    if (address == null) {
      throw new MpiSetupException(
          library.path() + " has no " + name + ". Use a library of MPI 3.1 or later.");
    }
    String plain = signature.replace('n', 'i');
    for (HandleKind kind : HandleKind.values()) {
      plain = plain.replace(kind.letter, library.abi().isPointer(kind) ? 'p' : 'i');
    }
    MethodHandle linked = Downcalls.link(address, plain);
    site.setTarget(linked);
    return linked;
  }

  /** Returns the error code instead of throwing. */
  int callUnchecked(long... arguments) {
    return (int) Downcalls.invoke(target(), arguments);
  }

  int callUnchecked(long a, long b, long c) {
    return (int) Downcalls.invoke(target(), a, b, c, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  void call(long... arguments) {
    check(callUnchecked(arguments));
  }

  void call(long a, long b, long c) {
    call(a, b, c, 0, 0, 0, 0, 0, 0);
  }

  void call(long a, long b, long c, long d, long e) {
    call(a, b, c, d, e, 0, 0, 0, 0);
  }

  void call(long a, long b, long c, long d, long e, long f) {
    call(a, b, c, d, e, f, 0, 0, 0);
  }

  void call(long a, long b, long c, long d, long e, long f, long g) {
    call(a, b, c, d, e, f, g, 0, 0);
  }

  void call(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    check((int) Downcalls.invoke(target(), a, b, c, d, e, f, g, h, i, 0, 0, 0, 0));
  }

  /** Calls a function that starts with a buffer, a count of any size and a datatype. */
  void callCounted(Elements data, long d, long e, long f, long g) {
    SizeLimit.require(data.count, data.datatype);
    if (data.count <= Integer.MAX_VALUE) {
      call(data.address, data.count, data.datatype, d, e, f, g);
    } else {
      callLarge(data, d, e, f, g);
    }
  }

  private void callLarge(Elements data, long d, long e, long f, long g) {
    NativeFunction large = large();
    if (large.exists()) {
      large.call(data.address, data.count, data.datatype, d, e, f, g);
      return;
    }
    // MPI keeps a freed datatype for as long as a pending call needs it.
    try (OwnedHandle whole = TypeCalls.commit(TypeCalls.contiguous(data.count, data.datatype))) {
      call(data.address, 1, whole.value(), d, e, f, g);
    }
  }

  void check(int code) {
    if (code != 0) {
      throw Errors.of(name, code);
    }
  }
}
