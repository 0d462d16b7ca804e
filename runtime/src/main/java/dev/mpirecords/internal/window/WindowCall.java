package dev.mpirecords.internal.window;

import dev.mpirecords.Request;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.internal.reduce.PrimitiveOp;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.trace.Trace;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One use of a window's verb, from {@link #open} to {@link #close}: its target, and the memory at
 * the origin. A blocking call reuses its thread's instance, so that it allocates nothing.
 */
@SuppressWarnings("NullAway.Init") // Set by open.
final class WindowCall extends ThreadCache.Entry implements AutoCloseable, Blocker {
  private static final ThreadCache<WindowCall> CACHE = new ThreadCache<>(WindowCall::forThread);
  private static final int OWN_BYTES = 256;

  /** Room for small values. Taking a block from the pool would be a good part of an atomic call. */
  private final MemorySegment own;

  private NativeWindow window;
  private String verb;
  private @Nullable Trace trace;
  private Access access;
  private int rank;
  private long offset;
  private long bytes;
  private long origin;
  private @Nullable Staging staging;
  private @Nullable Buffer<?> lent;
  private @Nullable MemorySegment copy;
  private boolean started;

  private WindowCall(MemorySegment own) {
    this.own = own;
  }

  private static WindowCall forThread() {
    return new WindowCall(
        Thread.currentThread().isVirtual()
            ? MemorySegment.NULL
            : Arena.ofAuto().allocate(OWN_BYTES, Part.ALIGNMENT));
  }

  /** Enters the window. Only a call that is {@code async} may {@link #start}. */
  static WindowCall open(NativeWindow window, String verb, boolean async) {
    WindowCall call = async ? new WindowCall(MemorySegment.NULL) : CACHE.borrow();
    call.window = window;
    call.verb = verb;
    call.trace = Trace.begin();
    try {
      window.enterCall(verb);
    } catch (RuntimeException | Error e) {
      call.giveBack();
      throw e;
    }
    return call;
  }

  String verb() {
    return verb;
  }

  int rank() {
    return rank;
  }

  long offset() {
    return offset;
  }

  long bytes() {
    return bytes;
  }

  long origin() {
    return origin;
  }

  void aim(Access access, int rank, long offset, long bytes) {
    this.access = access;
    this.rank = rank;
    this.offset = offset;
    this.bytes = bytes;
  }

  /** Makes the origin a block of at least this size. */
  MemorySegment stage(long size) {
    MemorySegment memory = own;
    if (size > own.byteSize()) {
      staging = Staging.acquire(size);
      memory = staging.memory();
    }
    origin = memory.address();
    return memory;
  }

  /** Makes the origin a block of at least this size, with no earlier call's data in it. */
  MemorySegment stageZeroes(long size) {
    MemorySegment memory = stage(size);
    Staging.clear(memory, size);
    return memory;
  }

  /** Makes the origin a user's buffer, or a copy of it if MPI cannot use it as it lies. */
  void lend(Buffer<?> buffer) {
    buffer.pin(access == Access.GET);
    lent = buffer;
    // Strict mode fills a buffer last, so that it can tell whether anything else has changed it.
    boolean fillsLast = isGet() && Checks.isStrict();
    if (buffer.isNative()
        && !fillsLast
        && !window.overlaps(buffer.address(), bytes, rank, offset)) {
      origin = buffer.address();
      return;
    }
    copy = stage(bytes);
    if (access != Access.GET) {
      buffer.copyOut(copy, 0, bytes);
    }
  }

  /** Makes the access and concludes the call. */
  void run(@Nullable PrimitiveOp op) {
    try (var _ = Waiter.on(this)) {
      if (OpenArenas.mayClose(lent)) {
        OpenArenas.during(lent, () -> window.access(access, origin, bytes, op, rank, offset));
      } else {
        window.access(access, origin, bytes, op, rank, offset);
      }
    }
    conclude();
  }

  /** Hands the call to a request, whose result is built once the access is complete. */
  <R extends @Nullable Object> Request<R> start(Supplier<R> result) {
    Request<R> request = new AccessRequest<>(window, this, result).begin();
    started = true;
    return request;
  }

  @Override
  public List<Call> calls() {
    return List.of(Call.unaided(verb, window.type() + ", rank " + rank));
  }

  /** The buffer that a put reads, unless the put itself may change it. */
  @Nullable Buffer<?> sentBuffer() {
    return access == Access.GET || (lent != null && lent.isNative() && copy != null) ? null : lent;
  }

  boolean isGet() {
    return access == Access.GET;
  }

  @Nullable Buffer<?> filledBuffer() {
    return isGet() ? lent : null;
  }

  CompletableFuture<?> launch() {
    return window.accessSoon(access, origin, bytes, null, rank, offset);
  }

  /** Follows a complete access, on a user's thread. */
  void conclude() {
    if (access == Access.GET && lent != null && copy != null) {
      lent.copyIn(copy, 0, bytes);
    }
    if (trace != null) {
      trace.end(verb, window.type(), rank, bytes);
    }
  }

  void release() {
    if (staging != null) {
      staging.release();
      staging = null;
    }
    if (lent != null) {
      lent.unpin();
      lent = null;
      copy = null;
    }
  }

  @Override
  public void close() {
    if (!started) {
      release();
    }
    window.exitCall();
    giveBack();
  }

  @Override
  public String toString() {
    return verb + " on rank " + rank + "'s part of a window";
  }
}
