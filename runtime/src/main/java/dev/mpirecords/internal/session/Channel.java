package dev.mpirecords.internal.session;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.CommunicatorCalls;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.ffi.Predefined;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A native communicator. Every verb runs between {@link #enter} and {@link #exit}. */
public final class Channel {
  private final long handle;
  private final @Nullable OwnedHandle owned;
  private final int rank;
  private final int size;
  private volatile @Nullable Channel companion;
  private volatile boolean outOfStep;

  private Channel(long handle, @Nullable OwnedHandle owned) {
    this.handle = handle;
    this.owned = owned;
    rank = CommunicatorCalls.rank(handle);
    size = CommunicatorCalls.size(handle);
  }

  /** A communicator that is not ours to free. */
  public static Channel borrowing(long handle) {
    return new Channel(handle, null);
  }

  public static Channel owning(OwnedHandle handle) {
    return new Channel(handle.value(), handle);
  }

  public long handle() {
    return handle;
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  /**
   * Runs work on a private duplicate, whose messages no user's receive can match. It may have to be
   * made first, so all ranks must call this within one blocking collective.
   */
  public void withCompanion(String verb, Consumer<Channel> work) {
    Channel known = companion;
    Channel used = known != null ? known : owning(CommunicatorCalls.duplicate(handle));
    // Nobody tells us when native code frees its communicator, so a kept duplicate would leak.
    boolean kept =
        owned != null
            || handle == Predefined.COMM_WORLD.handle()
            || handle == Predefined.COMM_SELF.handle();
    companion = kept ? used : null;
    used.enter(verb);
    try {
      work.accept(used);
    } finally {
      used.exit();
      if (!kept) {
        used.close();
      }
    }
  }

  /** Enters the gate and keeps the communicator from being freed. */
  public void enter(String verb) {
    Waits.enter(verb);
    try {
      Gate.enter(verb);
      if (owned != null && !owned.pin()) {
        Gate.exit();
        throw new MpiUsageException(
            verb + " was called on a closed communicator. Close it only after its last use.");
      }
    } catch (RuntimeException | Error e) {
      Waits.exit();
      throw e;
    }
  }

  public void exit() {
    try {
      unpin();
    } finally {
      Gate.exit();
      Waits.exit();
    }
  }

  public boolean isClosed() {
    return owned != null && owned.isClosed();
  }

  /** Notes that only some ranks have started a non-blocking collective. The caller holds a pin. */
  public void fallOutOfStep() {
    outOfStep = true;
    // If it were freed, MPICH would give its unreceived messages to the next new communicator.
    pin();
  }

  /**
   * Refuses a non-blocking collective that could match the wrong one. Open MPI also uses them to
   * make a communicator.
   */
  public void requireInStep(String verb) {
    if (outOfStep) {
      throw new MpiUsageException(
          verb
              + " cannot start, because only some ranks refused an earlier Async collective on this communicator. Use another communicator, made before that or from another parent.");
    }
  }

  /** Keeps an entered communicator alive for a request that outlasts its verb. */
  public void pin() {
    if (owned != null) {
      owned.pinAgain();
    }
  }

  public void unpin() {
    if (owned != null) {
      owned.unpin();
    }
  }

  /** Frees the communicator, if it is ours, as soon as no call or request uses it. */
  public void close() {
    if (owned != null && !owned.isClosed()) {
      Gate.enter("close");
      try {
        owned.close();
        Channel own = companion;
        if (own != null) {
          own.close();
        }
      } finally {
        Gate.exit();
      }
    }
  }
}
