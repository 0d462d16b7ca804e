package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import java.util.List;

/** Avoids {@link Quirk#FAILED_FINALIZE_CANNOT_ABORT}, by failing while the job can be aborted. */
public final class UnmatchedMessages {
  private UnmatchedMessages() {}

  /** Throws if {@code MPI_Finalize} would fail for a message that has arrived by now. */
  public static void refuse() {
    if (!Quirk.FAILED_FINALIZE_CANNOT_ABORT.appliesToVersion5()
        || Lifecycle.isAttached()
        || Lifecycle.isFinalized()) {
      return;
    }
    Envelope found = new Envelope();
    for (Predefined peers : List.of(Predefined.COMM_WORLD, Predefined.COMM_SELF)) {
      if (MessageCalls.tryProbe(Envelope.ANY_SOURCE, Envelope.ANY_TAG, peers.handle(), found)) {
        throw new MpiUsageException(
            "rank %d came to the end with an unmatched message (source %d, tag %d, in MPI_%s), so MPICH 5 cannot finish. Receive every message that is sent."
                .formatted(Lifecycle.worldRank(), found.source(), found.tag(), peers));
      }
    }
  }
}
