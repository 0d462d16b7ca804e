package dev.mpirecords.internal.window;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.request.Emissary;
import dev.mpirecords.internal.request.Pollable;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Shutdown;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * This process's windows. The emissary serves other ranks' accesses to them, and MPI's end frees
 * them.
 */
final class OpenWindows extends Pollable {
  private static final OpenWindows ALL = new OpenWindows();
  private static final AtomicInteger NAMED = new AtomicInteger();

  static {
    Shutdown.addHook(Shutdown.Stage.WINDOWS, _ -> freeAll());
  }

  private final Map<NativeWindow, Long> names = new HashMap<>();
  private final SequencedSet<NativeWindow> served = new LinkedHashSet<>();
  private final Envelope nothing = new Envelope();

  private OpenWindows() {}

  /** A number that no other call of this gives, on any rank. */
  static long newName() {
    return (long) Lifecycle.worldRank() << 32 | Integer.toUnsignedLong(NAMED.getAndIncrement());
  }

  /** Takes the name that all the window's ranks know it by. */
  static void add(NativeWindow window, long name) {
    synchronized (ALL) {
      ALL.names.put(window, name);
    }
  }

  /** Keeps MPI moving while this rank computes: {@code Quirk.TARGET_MUST_POLL}. */
  static void serve(NativeWindow window) {
    if (window.needsTarget() && Gate.allowsAnyThread()) {
      synchronized (ALL) {
        ALL.served.add(window);
      }
      Emissary.watch(ALL);
    }
  }

  static void remove(NativeWindow window) {
    synchronized (ALL) {
      ALL.names.remove(window);
      ALL.served.remove(window);
    }
  }

  /** One probe moves all windows. No message ever comes on a window's own communicator. */
  @Override
  public synchronized Progress poll() {
    if (served.isEmpty() || Lifecycle.isFinalized()) {
      return Progress.FINISHED;
    }
    Gate.enter("A window");
    try {
      MessageCalls.tryProbe(
          Envelope.ANY_SOURCE, 0, served.getFirst().communicatorHandle(), nothing);
    } finally {
      Gate.exit();
    }
    return Progress.SERVING;
  }

  /** All ranks go by the names: threads may have made the windows in another order on each. */
  private static void freeAll() {
    List<NativeWindow> windows;
    synchronized (ALL) {
      windows =
          ALL.names.entrySet().stream()
              .sorted(Map.Entry.comparingByValue())
              .map(Map.Entry::getKey)
              .toList();
    }
    windows.forEach(Lifecycle.isFinalized() ? NativeWindow::abandon : NativeWindow::freeAtTheEnd);
  }
}
