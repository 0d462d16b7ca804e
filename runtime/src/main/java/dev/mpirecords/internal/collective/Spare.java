package dev.mpirecords.internal.collective;

import java.util.function.Supplier;

/** Keeps one collective per thread, so that warm blocking calls allocate nothing. */
public final class Spare<C extends Collective<?>> {
  @SuppressWarnings("ThreadLocalUsage") // Every Spare is a constant.
  private final ThreadLocal<C> ofThread = new ThreadLocal<>();

  private final Supplier<C> factory;

  public Spare(Supplier<C> factory) {
    this.factory = factory;
  }

  /** Lends a collective until its {@link Collective#run} ends. */
  public C take() {
    C collective = ofThread.get();
    // It is out only when a user's accessor or constructor itself communicates.
    if (collective == null || collective.lent) {
      collective = factory.get();
      ofThread.set(collective);
    }
    collective.lent = true;
    return collective;
  }
}
