package dev.mpirecords.internal.session;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that we keep for one native communicator, however often that is wrapped. */
public final class CommunicatorState extends Resource {
  /** The {@link #id} of a communicator that the ranks have no common name for. */
  public static final long NO_ID = 0;

  private final int rank;
  private final int size;
  private final WireMode wire;
  private final Map<Class<?>, Object> parts = new HashMap<>();
  private volatile boolean outOfStep;
  private volatile boolean refused;
  private volatile boolean sharedWithNativeCode;
  private boolean waitsByPolling;
  private String name = "a communicator";
  private long id = NO_ID;

  // Collectives come one after the other. The deadlock detector looks only at a rank that waits.
  private long collectives;

  CommunicatorState(long handle, @Nullable OwnedHandle owned, WireMode wire) {
    super("communicator", handle, owned);
    this.wire = wire;
    rank = CommunicatorCalls.rank(handle);
    size = CommunicatorCalls.size(handle);
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  public WireMode wire() {
    return wire;
  }

  void identify(String name, long id) {
    this.name = name;
    this.id = id;
  }

  /** In strict mode, a number that is the same on all its ranks, and that no other has. */
  public long id() {
    return id;
  }

  /** Notes that this rank enters a collective, and returns how many it has entered. */
  public long countCollective() {
    return ++collectives;
  }

  public long collectives() {
    return collectives;
  }

  /** Notes that this rank has refused a collective, whose data others may have sent to it. */
  public void markRefused() {
    refused = true;
  }

  public boolean hasRefused() {
    return refused;
  }

  public void shareWithNativeCode() {
    sharedWithNativeCode = true;
  }

  public boolean isSharedWithNativeCode() {
    return sharedWithNativeCode;
  }

  /** Says that a thread which polls this for messages has nothing else to do. */
  public void markWaitsByPolling() {
    waitsByPolling = true;
  }

  public boolean waitsByPolling() {
    return waitsByPolling;
  }

  @Override
  public String toString() {
    return name;
  }

  /** What a higher layer keeps for this communicator, which is made on first need. */
  public synchronized <P> P part(Class<P> kind, Function<CommunicatorState, P> maker) {
    Object part = parts.get(kind);
    if (part == null) {
      part = maker.apply(this);
      parts.put(kind, part);
    }
    return kind.cast(part);
  }

  /** Notes that only some ranks have started a non-blocking collective. The caller holds a pin. */
  public void fallOutOfStep() {
    outOfStep = true;
    // It must never be freed: Quirk.CONTEXT_KEEPS_MESSAGES.
    pin();
  }

  /**
   * Refuses a non-blocking collective that could match the wrong one. Open MPI also uses them to
   * make a communicator.
   */
  public void requireInStep(String verb) {
    if (outOfStep) {
      throw new MpiUsageException(
          verb
              + " cannot start, because only some ranks refused an earlier Async collective on this communicator, or they disagreed on one. Use another communicator, made before that or from another parent.");
    }
  }
}
