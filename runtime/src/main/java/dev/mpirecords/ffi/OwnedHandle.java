package dev.mpirecords.ffi;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A native handle that we must free exactly once: when it is closed and no longer pinned, or else
 * just before MPI is finalized. Close and unpin it inside the {@link Gate}.
 */
public final class OwnedHandle implements AutoCloseable {
  private static final int CLOSED = Integer.MIN_VALUE;
  private static final SequencedSet<OwnedHandle> LIVE = new LinkedHashSet<>();

  private final NativeFunction free;
  private long value;

  /** The number of pins, and the CLOSED bit. */
  private final AtomicInteger state = new AtomicInteger();

  private OwnedHandle(long value, NativeFunction free) {
    this.value = value;
    this.free = free;
  }

  /** Takes over a handle, given the function that frees it through a pointer. */
  static OwnedHandle own(long value, NativeFunction free) {
    OwnedHandle handle = new OwnedHandle(value, free);
    synchronized (LIVE) {
      LIVE.add(handle);
    }
    return handle;
  }

  public static int liveCount() {
    synchronized (LIVE) {
      return LIVE.size();
    }
  }

  /** Frees the newest first, since it may be built on older ones. */
  static void freeAll() {
    List<OwnedHandle> handles;
    synchronized (LIVE) {
      handles = new ArrayList<>(LIVE.reversed());
    }
    for (OwnedHandle handle : handles) {
      handle.state.set(CLOSED);
      handle.free();
    }
  }

  public long value() {
    return value;
  }

  /** Takes the handle that MPI has put in this one's place. The caller keeps other threads out. */
  void replace(long successor) {
    value = successor;
  }

  /** Closes a handle that MPI has freed. */
  void disown() {
    synchronized (LIVE) {
      LIVE.remove(this);
    }
    close();
  }

  public boolean isClosed() {
    return state.get() < 0;
  }

  /** Keeps the handle valid until {@link #unpin}. Returns false if it is closed already. */
  public boolean pin() {
    for (int seen = state.get(); seen >= 0; seen = state.get()) {
      if (state.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a pin for a caller that holds one, even if the handle has been closed since. */
  public void pinAgain() {
    state.incrementAndGet();
  }

  public void unpin() {
    if (state.decrementAndGet() == CLOSED) {
      free();
    }
  }

  @Override
  public void close() {
    for (int seen = state.get(); seen >= 0; seen = state.get()) {
      if (state.compareAndSet(seen, seen | CLOSED)) {
        if (seen == 0) {
          free();
        }
        return;
      }
    }
  }

  private void free() {
    synchronized (LIVE) {
      if (!LIVE.remove(this)) {
        return;
      }
    }
    free.call(Scratch.get().holding(0, value));
  }
}
