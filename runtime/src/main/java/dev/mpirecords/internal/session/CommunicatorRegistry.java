package dev.mpirecords.internal.session;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each native communicator its one state. Call it inside the gate. */
public final class CommunicatorRegistry {
  private static final Map<Long, WeakReference<CommunicatorState>> BY_HANDLE = new HashMap<>();

  /** Native code may wrap the handle of one of ours that no Java code can reach any more. */
  private static final Set<CommunicatorState> OPEN = ConcurrentHashMap.newKeySet();

  private CommunicatorRegistry() {}

  /** Takes over a communicator that we have made. */
  public static synchronized CommunicatorState own(OwnedHandle handle, WireMode wire) {
    CommunicatorState state = new CommunicatorState(handle.value(), handle, wire);
    BY_HANDLE.put(state.handle(), new WeakReference<>(state));
    OPEN.add(state);
    state.onClose(() -> forget(state));
    return state;
  }

  private static synchronized void forget(CommunicatorState state) {
    if (OPEN.remove(state)) {
      BY_HANDLE.remove(state.handle());
    }
  }

  /** Finds a communicator, or else takes it for one that is not ours to free. */
  public static synchronized CommunicatorState find(long handle) {
    WeakReference<CommunicatorState> entry = BY_HANDLE.get(handle);
    CommunicatorState known = entry == null ? null : entry.get();
    CommunicatorState fresh = new CommunicatorState(handle, null, Session.settings().wire());
    // Native code may have freed its communicator, and got the same handle for another.
    if (known != null && known.rank() == fresh.rank() && known.size() == fresh.size()) {
      return known;
    }
    for (Iterator<WeakReference<CommunicatorState>> all = BY_HANDLE.values().iterator();
        all.hasNext(); ) {
      if (all.next().refersTo(null)) {
        all.remove();
      }
    }
    BY_HANDLE.put(handle, new WeakReference<>(fresh));
    return fresh;
  }
}
