package dev.mpirecords.internal.session;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.internal.device.PostOffice;
import dev.mpirecords.internal.progress.Emissary;
import dev.mpirecords.internal.progress.Outstanding;
import dev.mpirecords.type.memory.UnclosedBuffers;
import java.util.ArrayList;
import java.util.List;

/** Ends MPI in the one safe order: requests, the emissary, handles, the library. */
public final class Shutdown {
  private static final int MOST_LISTED = 10;

  private Shutdown() {}

  public static void run() {
    Outstanding.Leftovers leftovers;
    Gate.enter("Mpi.finish");
    try {
      PostOffice.stopAll();
      leftovers = Outstanding.drain();
    } finally {
      Gate.exit();
    }
    UnclosedBuffers.report(Lifecycle.worldRank());
    List<String> pending = new ArrayList<>(leftovers.stuck());
    pending.addAll(leftovers.cancelled());
    // Finalizing while MPI still holds a request could hang, so then the report comes instead.
    if (leftovers.stuck().isEmpty()) {
      Emissary.stop();
      Lifecycle.finish();
    }
    if (!pending.isEmpty()) {
      throw new MpiUsageException(
          "rank %d came to the end with requests pending (%d): %s%s. Await or cancel every request first."
              .formatted(
                  Lifecycle.worldRank(),
                  pending.size(),
                  String.join("; ", pending.subList(0, Math.min(pending.size(), MOST_LISTED))),
                  pending.size() > MOST_LISTED ? "; and more" : ""));
    }
  }
}
