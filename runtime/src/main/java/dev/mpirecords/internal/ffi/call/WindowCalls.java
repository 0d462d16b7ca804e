package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Predefined;

/** MPI's one-sided functions. A place in a window is a rank and an offset in bytes. */
public final class WindowCalls {
  private static final NativeFunction ALLOCATE = new NativeFunction("MPI_Win_allocate", "liICpp");
  private static final NativeFunction ALLOCATE_SHARED =
      new NativeFunction("MPI_Win_allocate_shared", "liICpp");
  private static final NativeFunction SHARED_QUERY =
      new NativeFunction("MPI_Win_shared_query", "Wippp");
  private static final NativeFunction SET_ERRHANDLER =
      new NativeFunction("MPI_Win_set_errhandler", "WE");
  private static final NativeFunction LOCK_ALL = new NativeFunction("MPI_Win_lock_all", "iW");
  private static final NativeFunction UNLOCK_ALL = new NativeFunction("MPI_Win_unlock_all", "W");
  private static final NativeFunction FREE = new NativeFunction("MPI_Win_free", "p");
  private static final NativeFunction FLUSH = new NativeFunction("MPI_Win_flush", "iW");
  private static final NativeFunction SYNC = new NativeFunction("MPI_Win_sync", "W");
  private static final NativeFunction PUT = new NativeFunction("MPI_Put", "pnDilnDW");
  private static final NativeFunction GET = new NativeFunction("MPI_Get", "pnDilnDW");
  private static final NativeFunction ACCUMULATE =
      new NativeFunction("MPI_Accumulate", "pnDilnDOW");
  private static final NativeFunction FETCH_AND_OP =
      new NativeFunction("MPI_Fetch_and_op", "ppDilOW");
  private static final NativeFunction COMPARE_AND_SWAP =
      new NativeFunction("MPI_Compare_and_swap", "pppDilW");

  /** A new window, and the address of this rank's part. */
  public record Made(long window, long base) {}

  private WindowCalls() {}

  /** Makes a window that is open to every rank until {@link #free}. Collective. */
  public static Made allocate(long bytes, long communicator, boolean shared) {
    Scratch scratch = Scratch.get();
    (shared ? ALLOCATE_SHARED : ALLOCATE)
        .call(
            bytes,
            1,
            Predefined.INFO_NULL.handle(),
            communicator,
            scratch.address(0),
            scratch.address(1));
    Made made = new Made(scratch.getHandle(HandleKind.WIN, 1), scratch.getLong(0));
    SET_ERRHANDLER.call(made.window, Predefined.ERRORS_RETURN.handle());
    LOCK_ALL.call(Constant.MODE_NOCHECK.value(), made.window);
    return made;
  }

  /** Where this process sees a rank's part of a shared window. */
  public static long baseOf(long window, int rank) {
    Scratch scratch = Scratch.get();
    SHARED_QUERY.call(window, rank, scratch.address(0), scratch.address(1), scratch.address(2));
    return scratch.getLong(2);
  }

  /** Collective. */
  public static void free(long window) {
    UNLOCK_ALL.call(window);
    FREE.call(Scratch.get().holding(HandleKind.WIN, 0, window));
  }

  /** Returns when the calls made so far to that rank are complete, here and there. */
  public static void flush(int rank, long window) {
    FLUSH.call(rank, window, 0);
  }

  /** Orders this process's loads and stores against what MPI and other processes do. */
  public static void sync(long window) {
    SYNC.call(window, 0, 0);
  }

  public static void put(long from, int bytes, int rank, long offset, long window) {
    long type = Predefined.BYTE.handle();
    PUT.call(from, bytes, type, rank, offset, bytes, type, window, 0);
  }

  public static void get(long into, int bytes, int rank, long offset, long window) {
    long type = Predefined.BYTE.handle();
    GET.call(into, bytes, type, rank, offset, bytes, type, window, 0);
  }

  public static void accumulate(
      long from, int count, long type, long op, int rank, long offset, long window) {
    ACCUMULATE.call(from, count, type, rank, offset, count, type, op, window);
  }

  public static void fetchAndOp(
      long from, long old, long type, long op, int rank, long offset, long window) {
    FETCH_AND_OP.call(from, old, type, rank, offset, op, window);
  }

  public static void compareAndSwap(
      long from, long expected, long old, long type, int rank, long offset, long window) {
    COMPARE_AND_SWAP.call(from, expected, old, type, rank, offset, window);
  }
}
