package dev.mpirecords.internal.message;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.quirk.Transport;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.request.Emissary;
import dev.mpirecords.internal.request.Pollable;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Gate;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gives one communicator's messages to the operations that must probe first, by MPI's rule: a
 * message goes to the earliest posted receive that it matches (MPI 5.0, section 3.5). MPI does not
 * know of these receives, so while there is one, all later receives and probes must queue here too.
 *
 * <p>An operation's lock may be held when taking the matcher's, so the matcher hands messages over
 * only after letting go of its own.
 */
final class Matcher extends Pollable {
  /** With more patterns than this, looking behind a stray message for each one costs too much. */
  private static final int FEW_PATTERNS = 32;

  private final long communicator;

  /** Posting takes no lock, so a long round of probes does not hold it up. */
  private final Queue<ProbingOperation<?>> inbox = new ConcurrentLinkedQueue<>();

  private final AtomicInteger unmatched = new AtomicInteger();
  private final DirectCalls direct = new DirectCalls();
  private final CommunicatorState state;
  private final boolean maySetAside = Transport.mrecvAcknowledges() && !Lifecycle.isAttached();

  private final ReentrantLock lock = new ReentrantLock();
  private final PatternTable<ProbingOperation<?>> table = new PatternTable<>();
  private final Strays strays = new Strays();
  private final Envelope seen = new Envelope();
  private long posted;

  // The operations that this round has ended the wait of. Nothing after a match needs memory.
  private @Nullable ProbingOperation<?> firstServed;
  private @Nullable ProbingOperation<?> lastServed;

  private Matcher(CommunicatorState state) {
    this.state = state;
    communicator = state.handle();
  }

  static Matcher of(CommunicatorState state) {
    return state.part(Matcher.class, Matcher::new);
  }

  boolean isEmpty() {
    return unmatched.get() == 0;
  }

  /**
   * Lets a receive or probe go straight to MPI, if it would overtake nothing there. Returns a slot
   * for {@link #exitDirect}, or {@link DirectCalls#NO_SLOT} if the call must queue.
   */
  int enterDirect(int source, int tag) {
    int slot = direct.enter(source, tag);
    if (slot == DirectCalls.NO_SLOT) {
      return slot;
    }
    boolean clear = false;
    try {
      clear = isEmpty() && (strays.isEmpty() || !holdsStray(source, tag));
      return clear ? slot : DirectCalls.NO_SLOT;
    } finally {
      if (!clear) {
        direct.exit(slot);
      }
    }
  }

  void exitDirect(int slot) {
    direct.exit(slot);
  }

  private boolean holdsStray(int source, int tag) {
    lock.lock();
    try {
      return strays.first(Patterns.of(source, tag)) != null;
    } finally {
      lock.unlock();
    }
  }

  void post(ProbingOperation<?> operation) {
    unmatched.incrementAndGet();
    try {
      inbox.add(operation);
    } catch (OutOfMemoryError e) {
      unmatched.decrementAndGet();
      throw e;
    }
  }

  /** Has the emissary keep matching while the poster does something else. */
  void watch() {
    if (!isEmpty()) {
      Emissary.watch(this);
    }
  }

  boolean withdraw(ProbingOperation<?> operation) {
    lock.lock();
    try {
      return remove(operation);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Progress poll() {
    if (isEmpty()) {
      return Progress.FINISHED;
    }
    Gate.enter("A request");
    try {
      return lock.tryLock() && matchAndUnlock(null) ? Progress.MOVING : Progress.WAITING;
    } finally {
      Gate.exit();
    }
  }

  /** Looks for one operation's message, inside the gate, unless another thread is matching. */
  void tryMatchFor(ProbingOperation<?> operation) {
    if (lock.tryLock()) {
      matchAndUnlock(operation);
    }
  }

  void matchFor(ProbingOperation<?> operation) {
    lock.lock();
    matchAndUnlock(operation);
  }

  /** Only the emissary looks for every message: if each waiter did, n of them would cost n². */
  private boolean matchAndUnlock(@Nullable ProbingOperation<?> only) {
    boolean moved = false;
    try {
      moved = drainInbox();
      if (!Transport.mrecvAcknowledges() || table.patternCount() > FEW_PATTERNS) {
        direct.note();
      }
      if (only != null && table.patternCount() > 1) {
        probePattern(only);
      } else {
        probeAll();
      }
    } catch (RuntimeException e) {
      table.all().forEach(operation -> serve(operation, e));
    } catch (OutOfMemoryError e) {
      // The emissary will try again. A thread that waits may be the one that could free memory.
      if (only != null) {
        serve(only, e);
      }
    } finally {
      ProbingOperation<?> served = firstServed;
      firstServed = null;
      lastServed = null;
      lock.unlock();
      while (served != null) {
        moved = true;
        ProbingOperation<?> next = served.nextServed;
        served.nextServed = null;
        served.proceed();
        served = next;
      }
    }
    return moved;
  }

  private boolean drainInbox() {
    boolean any = false;
    for (ProbingOperation<?> next = inbox.peek(); next != null; next = inbox.peek()) {
      any = true;
      Arrival stray = strays.first(next.pattern());
      if (stray == null) {
        next.sequence = posted++;
        table.add(next);
        inbox.remove();
        next.inInbox = false;
        continue;
      }
      next.arrival().takeOver(stray);
      if (next.goal != Goal.PEEK) {
        strays.remove(stray);
      }
      serve(next, null);
    }
    return any;
  }

  private void probeAll() {
    // Asking for any message costs one probe however many tags are awaited.
    while (table.patternCount() > 1) {
      if (!MessageCalls.tryProbe(Envelope.ANY_SOURCE, Envelope.ANY_TAG, communicator, seen)) {
        return;
      }
      if (isStrayInTheWay()) {
        strays.setAside(seen, communicator);
      } else if (!assign(seen.source(), seen.tag())) {
        // Nobody has asked for that one yet, so look behind it.
        table.heads().forEach(this::probePattern);
        return;
      }
    }
    // With one pattern, posting order alone decides.
    ProbingOperation<?> first = table.first();
    while (first != null && take(first, first.source, first.tag)) {
      first = table.first();
    }
  }

  private boolean isStrayInTheWay() {
    return table.patternCount() > FEW_PATTERNS
        && maySetAside
        // Native code must find the messages that no Java call has asked for.
        && !state.isSharedWithNativeCode()
        && strays.hasRoom()
        && table.earliestMatching(seen.source(), seen.tag()) == null
        && !direct.couldTake(seen);
  }

  private void probePattern(ProbingOperation<?> like) {
    boolean more = true;
    while (more && table.holdsPattern(like)) {
      more =
          MessageCalls.tryProbe(like.source, like.tag, communicator, seen)
              && assign(seen.source(), seen.tag());
    }
  }

  /** Gives a message that has arrived, or an earlier one from its sender, to whoever is owed it. */
  private boolean assign(int source, int tag) {
    ProbingOperation<?> owed = table.earliestMatching(source, tag);
    if (owed == null) {
      return false;
    }
    if (owed.tag == Envelope.ANY_TAG) {
      // This receive must get the sender's first message, which may have another tag.
      if (!MessageCalls.tryProbe(source, Envelope.ANY_TAG, communicator, seen)) {
        return false;
      }
      if (seen.tag() != tag) {
        return assign(source, seen.tag());
      }
    }
    return take(owed, source, tag);
  }

  private boolean take(ProbingOperation<?> operation, int source, int tag) {
    Arrival arrival = operation.arrival();
    if (operation.goal == Goal.PEEK) {
      if (!MessageCalls.tryProbe(source, tag, communicator, arrival.envelope)) {
        return false;
      }
    } else if (!arrival.tryMatch(source, tag, communicator)
        || (!Transport.mrecvAcknowledges() && direct.couldTake(arrival.envelope))) {
      return false;
    } else {
      try {
        arrival.hold(communicator);
      } catch (OutOfMemoryError leftWithMpi) {
        serve(operation, leftWithMpi);
        return true;
      }
    }
    serve(operation, null);
    return true;
  }

  /** Ends an operation's wait, with the message in its arrival or with a failure. */
  private void serve(ProbingOperation<?> operation, @Nullable Throwable failure) {
    if (!remove(operation)) {
      return;
    }
    operation.endWait(failure);
    if (lastServed == null) {
      firstServed = operation;
    } else {
      lastServed.nextServed = operation;
    }
    lastServed = operation;
  }

  private boolean remove(ProbingOperation<?> operation) {
    boolean removed = operation.inInbox && inbox.remove(operation);
    operation.inInbox = false;
    removed |= table.remove(operation);
    if (removed) {
      unmatched.decrementAndGet();
    }
    return removed;
  }
}
