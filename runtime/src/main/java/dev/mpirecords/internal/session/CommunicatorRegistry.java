package dev.mpirecords.internal.session;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.GroupCalls;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.trace.CallSite;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each native communicator its one state. Call it inside the gate. */
public final class CommunicatorRegistry {
  private static final Map<Long, WeakReference<CommunicatorState>> BY_HANDLE = new HashMap<>();

  /** Native code may wrap the handle of one of ours that no Java code can reach any more. */
  private static final Set<CommunicatorState> OPEN = ConcurrentHashMap.newKeySet();

  /** In strict mode, the last ones closed: other ranks may still be waiting on them. */
  private static final Deque<CommunicatorState> CLOSED = new ArrayDeque<>();

  private static final int MOST_CLOSED = 256;
  private static final long WORLD_ID = -1;

  private CommunicatorRegistry() {}

  /** Takes over a communicator that the parent's latest collective has made. */
  public static CommunicatorState derive(
      CommunicatorState parent, String verb, OwnedHandle handle, WireMode wire) {
    CommunicatorState made = own(handle, wire);
    String name = "the communicator from " + verb;
    long id = CommunicatorState.NO_ID;
    if (Session.settings().strict() || Session.settings().watchdog() != null) {
      CallSite site = CallSite.here();
      name = "the communicator from " + site.entryOr(verb) + site.at();
    }
    if (Session.settings().strict() && parent.id() != CommunicatorState.NO_ID) {
      // The first member tells apart the communicators that one split makes.
      int first = GroupCalls.translate(made.handle(), new int[] {0}, parent.handle())[0];
      id = mix(mix(parent.id(), parent.collectives()), first);
    }
    made.identify(name, id);
    return made;
  }

  private static long mix(long seed, long more) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + more).nextLong();
  }

  /** The world, self, and those of ours that are open or, in strict mode, were lately. */
  public static synchronized List<CommunicatorState> known() {
    List<CommunicatorState> all = new ArrayList<>(OPEN);
    all.addAll(CLOSED);
    return all;
  }

  public static int openCount() {
    return OPEN.size();
  }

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
      if (state.id() != CommunicatorState.NO_ID) {
        CLOSED.addLast(state);
      }
      if (CLOSED.size() > MOST_CLOSED) {
        CLOSED.removeFirst();
      }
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
    if (handle == Predefined.COMM_WORLD.handle()) {
      fresh.identify("the world", WORLD_ID);
      OPEN.add(fresh);
    } else if (handle == Predefined.COMM_SELF.handle()) {
      fresh.identify("Mpi.self()", WORLD_ID - 1 - Lifecycle.worldRank());
      OPEN.add(fresh);
    } else {
      fresh.identify("a communicator of native code", CommunicatorState.NO_ID);
    }
    return fresh;
  }
}
