package dev.mpirecords.internal.check;

import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.session.Patience;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Says once that a rank which lacks checked mode may be why a first check takes long. The others
 * may just as well be computing, so the job goes on.
 */
final class SettingHint {
  static final String REMEDY =
      "With mpirecords.checked=true, every rank must be Java and have that setting.";

  private static final AtomicBoolean NEEDLESS = new AtomicBoolean();

  private SettingHint() {}

  static void othersAreChecked() {
    NEEDLESS.set(true);
  }

  static void waiting(Note note, long since) {
    if (!NEEDLESS.get()
        && !Checks.isStrict()
        && System.nanoTime() - since > TimeUnit.SECONDS.toNanos(Patience.USUAL_SECONDS)
        && !NEEDLESS.getAndSet(true)) {
      System.err.println(
          "rank %d has waited %d s for the other ranks to check %s at %s. They may be busy, or they may lack checked mode, and then the job hangs. %s"
              .formatted(
                  Lifecycle.worldRank(),
                  Patience.USUAL_SECONDS,
                  note.site.entry(),
                  note.site.line(),
                  REMEDY));
    }
  }
}
