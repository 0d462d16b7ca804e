package dev.mpirecords.internal.memory;

import java.util.function.Supplier;

/** Keeps one object for each thread, so that warm blocking calls allocate nothing. */
public final class ThreadCache<T extends ThreadCache.Entry> extends ThreadLocal<T> {
  /** What a cache can lend. */
  public abstract static class Entry {
    boolean lent;

    /** Ends the loan, if there is one. */
    protected final void giveBack() {
      lent = false;
    }
  }

  private final Supplier<T> factory;

  public ThreadCache(Supplier<T> factory) {
    this.factory = factory;
  }

  public T borrow() {
    T entry = get();
    // It is out only when a user's accessor or constructor calls back into the library.
    if (entry == null || entry.lent) {
      entry = factory.get();
      set(entry);
    }
    entry.lent = true;
    return entry;
  }
}
