package dev.mpirecords.internal.collective;

import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.internal.session.Channel;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** A collective that makes a communicator, which a rank that opts out does not get. */
public final class Derivation extends Collective<Optional<Channel>> {
  private final Supplier<LongFunction<Optional<OwnedHandle>>> check;
  private LongFunction<Optional<OwnedHandle>> constructor = parent -> Optional.empty();
  private Optional<OwnedHandle> made = Optional.empty();

  /** Takes a check, which may refuse, and returns the MPI call to make on the parent's handle. */
  public Derivation(Supplier<LongFunction<Optional<OwnedHandle>>> check) {
    this.check = check;
  }

  @Override
  protected void prepare() {
    channel.requireInStep(verb());
    constructor = check.get();
  }

  @Override
  protected long communicate(boolean async) {
    made = constructor.apply(channel.handle());
    return NO_REQUEST;
  }

  @Override
  protected Optional<Channel> result() {
    return made.map(Channel::owning);
  }
}
