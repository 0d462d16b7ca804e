package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.memory.ThreadCache;
import org.jspecify.annotations.Nullable;

/** The collective that carries nothing. */
public final class Barrier extends Collective<@Nullable Void> {
  public static final ThreadCache<Barrier> CACHE = new ThreadCache<>(Barrier::new);

  @Override
  protected void prepare() {}

  @Override
  protected long communicate(boolean async) {
    return CollectiveCalls.barrier(communicator.handle(), async);
  }

  @Override
  protected @Nullable Void result() {
    return null;
  }
}
