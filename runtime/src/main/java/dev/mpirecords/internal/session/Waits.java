package dev.mpirecords.internal.session;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Says which verbs the threads are in, for as long as somebody wants to know. Otherwise a verb pays
 * one read for it.
 */
public final class Waits {
  /**
   * Equal in two samples only if it is the same wait.
   *
   * @param collective whether the thread is blocked in a collective
   */
  public record Wait(Object waiter, long number, String verb, boolean collective) {}

  /** One thread's outermost verb. */
  private static final class Slot {
    int depth;
    String verb = "";
    boolean collective;

    /** Odd inside a verb. Only the thread writes it, and so publishes the other fields. */
    volatile long number;

    @SuppressWarnings("NonAtomicVolatileUpdate")
    void advance(int steps) {
      number += steps;
    }
  }

  private static volatile @Nullable Waits current;

  private final Set<Slot> slots = Collections.newSetFromMap(new WeakHashMap<>());

  @SuppressWarnings("ThreadLocalUsage") // A new recording must not see the last one's slots.
  private final ThreadLocal<Slot> ofThread = new ThreadLocal<>();

  /** Records the verbs that begin from now on, or with null, none. */
  public static void recordIn(@Nullable Waits waits) {
    current = waits;
  }

  public static void enter(String verb) {
    Waits waits = current;
    if (waits != null) {
      Slot slot = waits.slot();
      if (slot.depth == 0) {
        slot.verb = verb;
        slot.collective = false;
        slot.advance(1);
      }
      slot.depth++;
    }
  }

  /** Says whether the thread's verb is now blocked in a collective. */
  public static void setCollective(boolean collective) {
    Slot slot = entered();
    if (slot != null) {
      slot.collective = collective;
      slot.advance(2);
    }
  }

  public static void exit() {
    Slot slot = entered();
    if (slot != null && --slot.depth == 0) {
      slot.advance(1);
    }
  }

  /** Null too if the verb began before the recording. */
  private static @Nullable Slot entered() {
    Waits waits = current;
    Slot slot = waits == null ? null : waits.ofThread.get();
    return slot == null || slot.depth == 0 ? null : slot;
  }

  private Slot slot() {
    Slot slot = ofThread.get();
    if (slot == null) {
      slot = new Slot();
      synchronized (slots) {
        slots.add(slot);
      }
      ofThread.set(slot);
    }
    return slot;
  }

  public List<Wait> sample() {
    List<Wait> waits = new ArrayList<>();
    synchronized (slots) {
      for (Slot slot : slots) {
        long number = slot.number;
        if (number % 2 == 1) {
          waits.add(new Wait(slot, number, slot.verb, slot.collective));
        }
      }
    }
    return waits;
  }
}
