package dev.mpirecords.ffi;

/** MPI's functions on requests. Only one thread at a time may use a request. */
public final class RequestCalls {
  private static final NativeFunction TEST = new NativeFunction("MPI_Test", "ppp");
  private static final NativeFunction CANCEL = new NativeFunction("MPI_Cancel", "p");
  private static final NativeFunction TEST_CANCELLED =
      new NativeFunction("MPI_Test_cancelled", "pp");
  private static final NativeFunction START = new NativeFunction("MPI_Start", "p");
  private static final NativeFunction FREE = new NativeFunction("MPI_Request_free", "p");

  private RequestCalls() {}

  static OwnedHandle own(long persistentRequest) {
    return OwnedHandle.own(persistentRequest, FREE);
  }

  /** Starts a persistent request, and returns the handle to test. */
  public static long start(long persistentRequest) {
    Scratch scratch = Scratch.get();
    START.call(scratch.holding(0, persistentRequest));
    return scratch.getHandle(0);
  }

  /** Whether the request is complete. If it is, or if this throws, it must not be tested again. */
  public static boolean test(long request) {
    return test(request, Scratch.get(), Constant.STATUS_IGNORE.value());
  }

  /** Like {@link #test(long)}, for a receive. */
  public static boolean test(long request, Envelope received) {
    Scratch scratch = Scratch.get();
    if (!test(request, scratch, scratch.status())) {
      return false;
    }
    TEST_CANCELLED.call(scratch.status(), scratch.address(0));
    received.cancelled = scratch.getInt(0) != 0;
    if (!received.cancelled) {
      MessageCalls.readStatus(scratch, received);
    }
    return true;
  }

  private static boolean test(long request, Scratch scratch, long status) {
    TEST.call(scratch.holding(0, request), scratch.address(1), status);
    return scratch.getInt(1) != 0;
  }

  /** Asks to cancel a receive, which must still be tested until it completes. */
  public static void cancel(long request) {
    CANCEL.call(Scratch.get().holding(0, request));
  }
}
