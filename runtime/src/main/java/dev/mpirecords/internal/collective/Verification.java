package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.check.Agreement;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.type.MpiType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The collective that compares the ranks' types and settings. It has no async form. */
public final class Verification extends Collective<@Nullable Void> {
  private final MpiType<?>[] types;

  @SuppressWarnings("NullAway.Init") // Set by prepare, which runs first.
  private Agreement agreement;

  public Verification(MpiType<?>[] types) {
    this.types = types;
  }

  @Override
  protected void prepare() {
    agreement = new Agreement(Arrays.asList(types), communicator.wire());
  }

  /** It must also work among ranks of which only some are checked. Strict ranks all are. */
  @Override
  protected boolean isChecked() {
    return Checks.isStrict();
  }

  @Override
  protected long communicate(boolean async) {
    markMidway();
    agreement.exchange(communicator);
    return NO_REQUEST;
  }

  @Override
  protected @Nullable Void result() {
    agreement.throwIfDisagreed();
    return null;
  }
}
