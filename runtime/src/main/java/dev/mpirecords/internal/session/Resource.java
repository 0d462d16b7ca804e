package dev.mpirecords.internal.session;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * An MPI object that calls and requests use, such as a communicator. Every verb runs between {@link
 * #enter} and {@link #exit}.
 */
public abstract class Resource {
  private final String noun;
  private final long handle;
  private final @Nullable OwnedHandle owned;
  private final List<Runnable> closeHooks = new CopyOnWriteArrayList<>();

  /** With no {@code owned}, the object is not ours to free. */
  protected Resource(String noun, long handle, @Nullable OwnedHandle owned) {
    this.noun = noun;
    this.handle = handle;
    this.owned = owned;
  }

  public final long handle() {
    return handle;
  }

  public final boolean isOwned() {
    return owned != null;
  }

  /** Enters the gate and keeps the object from being freed. */
  public final void enter(String verb) {
    Gate.enter(verb);
    if (!tryPin()) {
      Gate.exit();
      throw new MpiUsageException(
          verb + " was called on a closed " + noun + ". Close it only after its last use.");
    }
  }

  /** Keeps the object alive until {@link #unpin}, unless it is closed. */
  public final boolean tryPin() {
    return owned == null || owned.pin();
  }

  /** Whether more than its owner, or after {@link #close} more than one pin, keeps it alive. */
  public final boolean isInUse() {
    return owned != null && owned.isShared();
  }

  public final void exit() {
    try {
      unpin();
    } finally {
      Gate.exit();
    }
  }

  /** Keeps an entered object alive for a request that outlasts its verb. */
  public final void pin() {
    if (owned != null) {
      owned.pinAgain();
    }
  }

  public final void unpin() {
    if (owned != null) {
      owned.unpin();
    }
  }

  public final boolean isClosed() {
    return owned != null && owned.isClosed();
  }

  /** Has {@link #close} run this first, inside the gate. */
  public final void onClose(Runnable hook) {
    closeHooks.add(hook);
  }

  /** Frees the object, if it is ours, as soon as no call or request uses it. */
  public final void close() {
    if (owned != null && !owned.isClosed()) {
      Gate.enter("close");
      try {
        closeHooks.forEach(Runnable::run);
        owned.close();
      } finally {
        Gate.exit();
      }
    }
  }
}
