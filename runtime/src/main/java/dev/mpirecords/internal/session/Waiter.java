package dev.mpirecords.internal.session;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Says what one thread waits for. It is always on, so that a rank that is told to terminate can
 * report with no setting, and so it costs a wait only a few stores.
 */
public final class Waiter implements AutoCloseable {
  /** Equal in two samples only if it is the same wait. */
  public record Wait(Thread thread, long number, Blocker blocker) {
    /** Whether the thread only blocks for another, which has a wait of its own. */
    public boolean isForAnother() {
      return blocker.equals(FOR_ANOTHER);
    }
  }

  private static final Blocker FOR_ANOTHER = List::of;
  private static final Set<Waiter> ALL = Collections.newSetFromMap(new WeakHashMap<>());
  private static final ThreadLocal<Waiter> OF_THREAD = new ThreadLocal<>();

  /** For threads that have no room for their own. No sample sees it. */
  private static final Waiter UNSEEN = new Waiter();

  private final Thread thread = Thread.currentThread();
  private int depth;
  private long number;
  private @Nullable Blocker blocker;

  private Waiter() {}

  /** The current thread's. */
  public static Waiter current() {
    try {
      Waiter waiter = OF_THREAD.get();
      return waiter != null ? waiter : enrol();
    } catch (OutOfMemoryError _) {
      return UNSEEN;
    }
  }

  private static Waiter enrol() {
    Waiter waiter = new Waiter();
    synchronized (ALL) {
      ALL.add(waiter);
    }
    OF_THREAD.set(waiter);
    return waiter;
  }

  /** Begins a wait, which {@link #close} ends. One inside another is part of the outer one. */
  public static Waiter on(Blocker blocker) {
    return current().begin(blocker);
  }

  /** Does {@link #on}, for a caller that has kept its thread's waiter. */
  public Waiter begin(Blocker next) {
    if (depth++ == 0) {
      show(next);
    }
    return this;
  }

  private void show(Blocker next) {
    number++;
    VarHandle.releaseFence();
    blocker = next;
  }

  @Override
  public void close() {
    if (--depth == 0) {
      blocker = null;
    }
  }

  /** Counts a run of polls that find nothing as a wait, until one finds or another wait begins. */
  public static void polled(Blocker blocker, boolean found) {
    Waiter waiter = current();
    if (waiter.depth == 0 && found) {
      waiter.blocker = null;
    } else if (waiter.depth == 0 && waiter.blocker == null) {
      waiter.show(blocker);
    }
  }

  /** Prepares a call that another thread will make while this one waits. */
  public static Runnable delegate(Runnable call) {
    if (current().depth == 0) {
      return call;
    }
    return () -> {
      try (var _ = on(FOR_ANOTHER)) {
        call.run();
      }
    };
  }

  /** The present waits of all threads. */
  public static List<Wait> sample() {
    List<Wait> waits = new ArrayList<>();
    synchronized (ALL) {
      for (Waiter waiter : ALL) {
        Blocker blocker = waiter.blocker;
        VarHandle.acquireFence();
        if (blocker != null && waiter.thread.isAlive()) {
          waits.add(new Wait(waiter.thread, waiter.number, blocker));
        }
      }
    }
    return waits;
  }
}
