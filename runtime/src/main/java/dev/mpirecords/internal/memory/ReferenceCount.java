package dev.mpirecords.internal.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the users of something that is freed when the last lets go. Its maker is the first. */
public final class ReferenceCount {
  private final AtomicInteger users = new AtomicInteger(1);

  /** Adds a user, who must {@link #release}. Returns false if the last one has gone. */
  public boolean retain() {
    for (int seen = users.get(); seen > 0; seen = users.get()) {
      if (users.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether that was the last user, who must do the freeing. */
  public boolean release() {
    return users.decrementAndGet() == 0;
  }

  /** Whether there is more than one user. */
  public boolean isShared() {
    return users.get() > 1;
  }

  /** Releases if there is one user alone, and returns how many there were. */
  public int releaseIfOnly() {
    return users.compareAndExchange(1, 0);
  }
}
