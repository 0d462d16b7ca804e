package dev.mpirecords.internal.hang;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Gate;
import java.util.ArrayList;
import java.util.List;

/** Looks at the messages that have arrived and that no receive has taken. It leaves them there. */
final class Unmatched {
  private static final int MOST_LISTED = 8;

  private Unmatched() {}

  /** Gives nothing if the thread level, or the end of MPI, keeps this thread out. */
  static List<String> throughGate(CommunicatorState communicator) {
    if (!Gate.allowsAnyThread()) {
      return List.of();
    }
    try {
      Gate.enter("A report");
    } catch (MpiUsageException finished) {
      return List.of();
    }
    try {
      return on(communicator);
    } finally {
      Gate.exit();
    }
  }

  /** A probe shows only each sender's first message. */
  static List<String> on(CommunicatorState communicator) {
    List<String> found = new ArrayList<>();
    if (Lifecycle.isFinalized() || !communicator.tryPin()) {
      return found;
    }
    try {
      Envelope seen = new Envelope();
      long handle = communicator.handle();
      // The first probe may only make the library take the message in.
      MessageCalls.tryProbe(Envelope.ANY_SOURCE, Envelope.ANY_TAG, handle, seen);
      boolean any = MessageCalls.tryProbe(Envelope.ANY_SOURCE, Envelope.ANY_TAG, handle, seen);
      for (int rank = 0; any && rank < communicator.size() && found.size() < MOST_LISTED; rank++) {
        if (MessageCalls.tryProbe(rank, Envelope.ANY_TAG, handle, seen)) {
          found.add(Call.envelope(rank, seen.tag()));
        }
      }
      return found;
    } finally {
      communicator.unpin();
    }
  }
}
