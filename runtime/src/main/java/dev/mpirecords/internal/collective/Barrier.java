package dev.mpirecords.internal.collective;

import dev.mpirecords.ffi.CollectiveCalls;
import org.jspecify.annotations.Nullable;

/** The collective that carries nothing. */
public final class Barrier extends Collective<@Nullable Void> {
  public static final Spare<Barrier> SPARE = new Spare<>(Barrier::new);

  @Override
  protected void prepare() {}

  @Override
  protected boolean isChecked() {
    return false;
  }

  @Override
  protected long communicate(boolean async) {
    return CollectiveCalls.barrier(channel.handle(), async);
  }

  @Override
  protected @Nullable Void result() {
    return null;
  }
}
