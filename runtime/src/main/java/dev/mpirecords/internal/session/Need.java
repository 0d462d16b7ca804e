package dev.mpirecords.internal.session;

import dev.mpirecords.internal.ffi.call.Envelope;
import java.io.Serializable;

/**
 * What other ranks must do before a call can end.
 *
 * @param communicator its {@link CommunicatorState#id}
 * @param peer a rank of that communicator, or a wildcard
 * @param key a message's tag, or which of the communicator's collectives this is
 */
public record Need(Kind kind, long communicator, int peer, long key) implements Serializable {
  /** The call ends by itself, or we cannot tell. */
  public static final Need NOTHING = new Need(Kind.NOTHING, 0, 0, 0);

  /** Named after the call that has the need. */
  public enum Kind {
    NOTHING,
    SEND,
    RECEIVE,
    COLLECTIVE,
    /** One of the communicator's ranks must give up a lock. */
    LOCK
  }

  public static Need of(Kind kind, CommunicatorState communicator, int peer, long key) {
    return communicator.id() == CommunicatorState.NO_ID || peer == Envelope.PROC_NULL
        ? NOTHING
        : new Need(kind, communicator.id(), peer, key);
  }
}
