package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;
import org.jspecify.annotations.Nullable;

/** MPI's functions on requests. Only one thread at a time may use a request. */
public final class RequestCalls {
  private static final NativeFunction TEST = new NativeFunction("MPI_Test", "ppp");
  private static final NativeFunction WAIT = new NativeFunction("MPI_Wait", "pp");
  private static final NativeFunction CANCEL = new NativeFunction("MPI_Cancel", "p");
  private static final NativeFunction TEST_CANCELLED =
      new NativeFunction("MPI_Test_cancelled", "pp");
  private static final NativeFunction START = new NativeFunction("MPI_Start", "p");
  private static final NativeFunction FREE = new NativeFunction("MPI_Request_free", "p");

  /** A slot that reporting an error leaves alone. */
  private static final int SLOT = 4;

  private RequestCalls() {}

  public static OwnedHandle own(long request) {
    return new OwnedHandle(HandleKind.REQUEST, request, FREE);
  }

  /** Starts a persistent request, which Open MPI may replace, and returns the handle to test. */
  public static long start(OwnedHandle persistent) {
    Scratch scratch = Scratch.get();
    START.call(scratch.holding(HandleKind.REQUEST, SLOT, persistent.value()));
    persistent.replace(scratch.getHandle(HandleKind.REQUEST, SLOT));
    return persistent.value();
  }

  /**
   * Follows a test that threw, on the same thread. After {@code Quirk.FAILED_REQUEST_IS_FREED},
   * this closes the handle without freeing it again.
   */
  public static void afterFailedTest(@Nullable OwnedHandle persistent) {
    if (persistent != null
        && Scratch.get().getHandle(HandleKind.REQUEST, SLOT) == Predefined.REQUEST_NULL.handle()) {
      persistent.disown();
    }
  }

  /** Whether the request is complete. If it is, or if this throws, it must not be tested again. */
  public static boolean test(long request) {
    return complete(request, false);
  }

  /** Blocks until the request is complete, which it also is if this throws. */
  public static void await(long request) {
    long handle = Scratch.get().holding(HandleKind.REQUEST, SLOT, request);
    WAIT.call(handle, Sentinel.STATUS_IGNORE.address(), 0);
  }

  /** Completes a request that needs no other process. */
  public static void spinOn(long request) {
    while (!test(request)) {
      Thread.onSpinWait();
    }
  }

  /** Like {@link #test(long)}, for a receive. */
  public static boolean test(long request, Envelope received) {
    if (!complete(request, true)) {
      return false;
    }
    Scratch scratch = Scratch.get();
    TEST_CANCELLED.call(scratch.status(), scratch.address(0), 0);
    received.cancelled = scratch.getInt(0) != 0;
    if (!received.cancelled) {
      MessageCalls.readStatus(scratch, received);
    }
    return true;
  }

  private static boolean complete(long request, boolean withStatus) {
    Scratch scratch;
    int code;
    try {
      scratch = Scratch.get();
      long status = withStatus ? scratch.status() : Sentinel.STATUS_IGNORE.address();
      code =
          TEST.callUnchecked(
              scratch.holding(HandleKind.REQUEST, SLOT, request), scratch.address(1), status);
    } catch (OutOfMemoryError beforeTheCall) {
      // MPI still uses the request's memory, so it must not end.
      return false;
    }
    TEST.check(code);
    return scratch.getInt(1) != 0;
  }

  /** Asks to cancel a receive, which must still be tested until it completes. */
  public static void cancel(long request) {
    CANCEL.call(Scratch.get().holding(HandleKind.REQUEST, 0, request));
  }
}
