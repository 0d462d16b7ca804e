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
  private final int rank;
  private final int size;
  private final WireMode wire;
  private final Map<Class<?>, Object> parts = new HashMap<>();
  private volatile boolean outOfStep;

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
