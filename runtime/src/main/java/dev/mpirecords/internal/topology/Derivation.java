package dev.mpirecords.internal.topology;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.message.Quarantine;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** A collective that makes a communicator, which a rank that opts out does not get. */
final class Derivation extends Collective<Optional<CommunicatorState>> {
  private final Supplier<LongFunction<Optional<OwnedHandle>>> check;
  private final Consumer<Note> arguments;
  private LongFunction<Optional<OwnedHandle>> constructor = parent -> Optional.empty();
  private Optional<OwnedHandle> made = Optional.empty();

  /**
   * Takes what differs between the verbs.
   *
   * @param check may refuse, and returns the MPI call to make on the parent's handle
   * @param arguments adds those that checked mode compares, once the check has passed
   */
  Derivation(Supplier<LongFunction<Optional<OwnedHandle>>> check, Consumer<Note> arguments) {
    this.check = check;
    this.arguments = arguments;
  }

  @Override
  protected void prepare() {
    communicator.requireInStep(verb());
    constructor = check.get();
  }

  @Override
  protected void describe(Note note) {
    arguments.accept(note);
  }

  @Override
  protected long communicate(boolean async) {
    made = constructor.apply(communicator.handle());
    return NO_REQUEST;
  }

  @Override
  protected Optional<CommunicatorState> result() {
    Quarantine.afterDerivationFrom(communicator);
    return made.map(handle -> adopt(this, handle, communicator.wire()));
  }

  static CommunicatorState adopt(Collective<?> maker, OwnedHandle handle, WireMode wire) {
    CommunicatorState parent = maker.communicator();
    return Quarantine.guard(
        CommunicatorRegistry.derive(parent, maker.verb(), handle, wire), parent);
  }
}
