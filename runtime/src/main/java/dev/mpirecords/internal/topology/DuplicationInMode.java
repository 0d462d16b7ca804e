package dev.mpirecords.internal.topology;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.check.ModeAgreement;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.message.Quarantine;
import dev.mpirecords.internal.session.CommunicatorState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The collective that duplicates a communicator, if all ranks ask for the same wire mode. */
final class DuplicationInMode extends Collective<CommunicatorState> {
  private final ModeAgreement agreement;
  private @Nullable OwnedHandle made;

  DuplicationInMode(@Nullable WireMode mode) {
    agreement = new ModeAgreement(mode);
  }

  @Override
  protected void prepare() {
    communicator.requireInStep(verb());
  }

  @Override
  protected void describe(Note note) {
    note.form(false, " with a wire mode");
  }

  @Override
  protected long communicate(boolean async) {
    markMidway();
    if (agreement.exchange(communicator)) {
      made = CommunicatorCalls.duplicate(communicator.handle());
    }
    return NO_REQUEST;
  }

  @Override
  protected CommunicatorState result() {
    WireMode mode = agreement.modeOrThrow(verb());
    Quarantine.afterDerivationFrom(communicator);
    return Derivation.adopt(this, Objects.requireNonNull(made), mode);
  }
}
