package dev.mpirecords.internal.check;

import dev.mpirecords.internal.ffi.call.Lifecycle;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Says once that a rank which lacks checked mode may be why a first check takes long. The others
 * may just as well be computing, so the job goes on.
 */
final class SettingHint {
  static final String REMEDY =
      "With mpirecords.checked=true, every rank must be Java and have that setting.";

  /** Not a setting: it spares the tests the real wait. */
  private static final int SECONDS = Integer.getInteger("mpirecords.internal.patienceSeconds", 10);

  private static final AtomicBoolean NEEDLESS = new AtomicBoolean();

  private SettingHint() {}

  static void othersAreChecked() {
    NEEDLESS.set(true);
  }

  static void waiting(Note note, long since) {
    if (!NEEDLESS.get()
        && !Checks.isStrict()
        && System.nanoTime() - since > TimeUnit.SECONDS.toNanos(SECONDS)
        && !NEEDLESS.getAndSet(true)) {
      System.err.println(
          "rank %d has waited %d s for the other ranks to check %s at %s. They may be busy, or they may lack checked mode, and then the job hangs. %s"
              .formatted(
                  Lifecycle.worldRank(), SECONDS, note.site.entry(), note.site.line(), REMEDY));
    }
  }
}
