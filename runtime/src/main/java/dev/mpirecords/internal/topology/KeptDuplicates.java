package dev.mpirecords.internal.topology;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.collective.Barrier;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.trace.CallSite;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The duplicates that libraries have asked a communicator for, which are closed with it. */
public final class KeptDuplicates {
  private final Map<List<?>, CommunicatorState> byOwner = new ConcurrentHashMap<>();

  private KeptDuplicates(CommunicatorState parent) {
    parent.onClose(() -> byOwner.values().forEach(CommunicatorState::close));
  }

  /** Collective the first time. A rank's collectives come one after the other, so none races. */
  public static CommunicatorState of(CommunicatorState parent, Class<?> owner, WireMode mode) {
    KeptDuplicates kept = parent.part(KeptDuplicates.class, KeptDuplicates::new);
    List<?> key = List.of(owner, mode);
    CommunicatorState known = kept.byOwner.get(key);
    if (known == null || parent.isClosed()) {
      known = Derivations.duplicate(parent, mode);
      kept.byOwner.put(key, known);
      if (owner.getPackageName().equals("dev.mpirecords.pattern")) {
        known.markWaitsByPolling();
      }
    }
    if (Checks.isStrict() && known.waitsByPolling()) {
      // No deadlock shows while a rank polls, so the ranks meet first.
      new Barrier().run(known, CallSite.here().entryOr("duplicateFor"));
    }
    return known;
  }
}
