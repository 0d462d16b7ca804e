package dev.mpirecords.internal.message;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Shutdown;
import java.util.ArrayList;
import java.util.List;

/** The messages that are left on a communicator at its end. */
public final class Unreceived {
  private static final int MOST_LISTED = 10;

  /** A library may take in a message only after the probe that does not find it. */
  private static final int EMPTY_PROBES = 3;

  private Unreceived() {}

  /** In strict mode, throws if a communicator that is about to close has messages for nobody. */
  public static void requireNone(CommunicatorState closing) {
    if (Checks.isStrict() && !closing.isClosed() && !closing.isInUse()) {
      Gate.enter("close");
      try {
        drop(closing);
      } finally {
        Gate.exit();
      }
    }
  }

  /** Avoids {@link Quirk#UNMATCHED_MESSAGE_FAILS_FINALIZE}. Call it once, when MPI has started. */
  public static void dropAtTheEnd() {
    if (Quirk.UNMATCHED_MESSAGE_FAILS_FINALIZE.applies() && !Lifecycle.isAttached()) {
      Shutdown.addHook(Shutdown.Stage.FAREWELL, _ -> dropAll());
    }
  }

  private static void dropAll() {
    if (Lifecycle.isFinalized()) {
      return;
    }
    for (CommunicatorState known : CommunicatorRegistry.known()) {
      if (!known.isClosed()) {
        drop(known, false);
      }
    }
    Quarantine.held().forEach(closed -> drop(closed, false));
  }

  /** Takes them from MPI, and in strict mode throws if there were any. Nothing may be receiving. */
  static void drop(CommunicatorState communicator) {
    drop(communicator, Checks.isStrict());
  }

  private static void drop(CommunicatorState communicator, boolean report) {
    List<String> listed = new ArrayList<>();
    long count = 0;
    Arrival arrival = new Arrival();
    BufferArgument room = new BufferArgument();
    for (int empty = 0; empty < EMPTY_PROBES; ) {
      if (!arrival.tryMatch(Envelope.ANY_SOURCE, Envelope.ANY_TAG, communicator.handle())) {
        empty++;
        continue;
      }
      Envelope envelope = arrival.envelope;
      try {
        room.reserveBytes(envelope.bytes());
        arrival.aimAt(room, true);
        arrival.receive(communicator.handle());
        if (report && count++ < MOST_LISTED) {
          listed.add(
              "\n  from %s, sent at %s"
                  .formatted(
                      Addressing.describe(envelope.source(), envelope.tag()),
                      CheckedContent.lineOf(room.staged().asSlice(0, envelope.bytes()))));
        }
      } finally {
        room.release();
        arrival.release();
      }
    }
    if (count > 0) {
      throw new MpiUsageException(
          "rank %d closed %s with messages that it never received (%d):%s\nReceive every message first."
              .formatted(Lifecycle.worldRank(), communicator, count, String.join("", listed)));
    }
  }
}
