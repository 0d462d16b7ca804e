package dev.mpirecords.ffi;

import java.lang.invoke.MethodHandle;

/** Asks the kernel about a user's handle before MPI follows it as a pointer. */
final class Pointers {
  /** From sys/mman.h. */
  private static final int MS_ASYNC = 1;

  private static final MethodHandle MSYNC = DynamicLinker.link("msync", "pli");
  private static final int PAGE_BYTES =
      (int) Downcalls.invoke(DynamicLinker.link("getpagesize", ""));

  private Pointers() {}

  /** An asynchronous msync does nothing, but fails on a page that is not mapped. */
  static boolean couldBeObject(long address) {
    return address % Long.BYTES == 0
        && (int) Downcalls.invoke(MSYNC, address & -PAGE_BYTES, 1, MS_ASYNC) == 0;
  }
}
