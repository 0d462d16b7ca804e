package dev.mpirecords.internal.message;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.JobEnd;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a closed communicator's messages from the next one: {@link Quirk#CONTEXT_KEEPS_MESSAGES}.
 *
 * <p>Its handle is kept until its ranks have made another communicator, which so cannot get the
 * same context. By then a slower rank has sent what it had to, and that is dropped. This sends
 * nothing. A native rank frees its handle sooner, so this relies on {@code MPI_Comm_free} not
 * waiting for other ranks.
 */
public final class Quarantine {
  private static final int MOST_HELD = 64;

  /** MPICH has about 2,040 contexts. A program that is near that closes one to make another. */
  private static final int MOST_OPEN = 1_950;

  private record Held(CommunicatorState closed, long parent) {}

  private static final List<Held> HELD = new ArrayList<>();

  private Quarantine() {}

  /** Has a new communicator held once it is closed. */
  public static CommunicatorState guard(CommunicatorState made, CommunicatorState parent) {
    // Only its handle is wanted, and the parent would keep all its own ancestors reachable.
    long parentHandle = parent.handle();
    made.onClose(() -> hold(new Held(made, parentHandle)));
    return made;
  }

  private static void hold(Held held) {
    CommunicatorState closed = held.closed();
    // Native code may have left attributes on it, whose callbacks must run now.
    if (closed.isSharedWithNativeCode() || !closed.tryPin()) {
      return;
    }
    Held oldest;
    synchronized (HELD) {
      HELD.add(held);
      boolean full = HELD.size() > MOST_HELD || CommunicatorRegistry.openCount() > MOST_OPEN;
      oldest = full ? removeOldest() : null;
    }
    if (oldest != null) {
      release(oldest.closed());
    }
  }

  /** No probe shows the data of a refused collective, so such a one stays the longest. */
  private static Held removeOldest() {
    Held oldest =
        HELD.stream().filter(held -> !held.closed().hasRefused()).findFirst().orElse(HELD.get(0));
    HELD.remove(oldest);
    return oldest;
  }

  /** The closed communicators whose handles are still valid. */
  static List<CommunicatorState> held() {
    synchronized (HELD) {
      return HELD.stream().map(Held::closed).toList();
    }
  }

  /** Follows each collective that makes communicators, inside the gate. */
  public static void afterDerivationFrom(CommunicatorState parent) {
    boolean wholeJob = parent.size() == CommunicatorCalls.size(Predefined.COMM_WORLD.handle());
    List<Held> due;
    synchronized (HELD) {
      due =
          HELD.stream()
              .filter(held -> wholeJob || held.parent() == parent.handle())
              .filter(held -> !held.closed().hasRefused())
              .toList();
      HELD.removeAll(due);
    }
    due.forEach(held -> release(held.closed()));
  }

  private static void release(CommunicatorState closed) {
    try {
      if (!closed.isInUse()) {
        Unreceived.drop(closed);
      }
      closed.unpin();
    } catch (MpiUsageException neverReceived) {
      // The call that we are in has nothing to do with it.
      JobEnd.abort("Strict mode ends the job: ", neverReceived);
    } catch (OutOfMemoryError _) {
      // A message is left, so the context must stay taken.
    }
  }
}
