package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.memory.ReferenceCount;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A native handle that we must free exactly once: when it is closed and no longer pinned, or else
 * just before MPI is finalized. Close and unpin it inside the gate.
 */
public final class OwnedHandle implements AutoCloseable {
  private static final SequencedSet<OwnedHandle> LIVE = new LinkedHashSet<>();

  private final HandleKind kind;
  private final NativeFunction free;
  private final ReferenceCount users = new ReferenceCount();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile @Nullable Runnable beforeFreeing;
  private long value;

  /** Takes over a handle, given the function that frees it through a pointer. */
  OwnedHandle(HandleKind kind, long value, NativeFunction free) {
    this.kind = kind;
    this.value = value;
    this.free = free;
    synchronized (LIVE) {
      LIVE.add(this);
    }
  }

  /** Takes over the handle that a constructor has left in slot 0. */
  static OwnedHandle made(HandleKind kind, NativeFunction free) {
    return new OwnedHandle(kind, Scratch.get().getHandle(kind, 0), free);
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
      handle.closed.set(true);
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

  /** Sets the one hook, for what must live exactly as long as this handle. */
  public void beforeFreeing(Runnable hook) {
    beforeFreeing = hook;
  }

  /** Closes a handle that MPI has freed. */
  void disown() {
    synchronized (LIVE) {
      LIVE.remove(this);
    }
    close();
  }

  public boolean isClosed() {
    return closed.get();
  }

  /** Keeps the handle valid until {@link #unpin}. Returns false if it is closed already. */
  public boolean pin() {
    return !isClosed() && users.retain();
  }

  /** Adds a pin for a caller that holds one, even if the handle has been closed since. */
  public void pinAgain() {
    users.retain();
  }

  public boolean isShared() {
    return users.isShared();
  }

  public void unpin() {
    if (users.release()) {
      free();
    }
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      unpin();
    }
  }

  private void free() {
    synchronized (LIVE) {
      if (!LIVE.remove(this)) {
        return;
      }
    }
    Runnable hook = beforeFreeing;
    if (hook != null) {
      hook.run();
    }
    free.call(Scratch.get().holding(kind, 0, value));
  }
}
