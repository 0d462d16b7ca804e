package dev.mpirecords.internal.message;

import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.progress.Emissary;
import dev.mpirecords.internal.progress.Pollable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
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
final class Matcher implements Pollable {
  private record Match(ProbingOperation<?> operation, Envelope envelope) {}

  private static final Map<Long, WeakReference<Matcher>> BY_HANDLE = new HashMap<>();

  private final long communicator;

  /** Posting takes no lock, so a long round of probes does not hold it up. */
  private final Queue<ProbingOperation<?>> inbox = new ConcurrentLinkedQueue<>();

  private final AtomicInteger unmatched = new AtomicInteger();
  private final AtomicBoolean watched = new AtomicBoolean();

  private final ReentrantLock lock = new ReentrantLock();
  private final PatternTable table = new PatternTable();
  private final Envelope seen = new Envelope();
  private List<Match> matches = new ArrayList<>();

  private Matcher(long communicator) {
    this.communicator = communicator;
  }

  /**
   * The one matcher of a handle, however often that is wrapped. It holds only unmatched operations,
   * so it also serves a later communicator that gets the same handle.
   */
  static synchronized Matcher of(long communicator) {
    WeakReference<Matcher> known = BY_HANDLE.get(communicator);
    Matcher matcher = known == null ? null : known.get();
    if (matcher == null) {
      for (Iterator<WeakReference<Matcher>> all = BY_HANDLE.values().iterator(); all.hasNext(); ) {
        if (all.next().refersTo(null)) {
          all.remove();
        }
      }
      matcher = new Matcher(communicator);
      BY_HANDLE.put(communicator, new WeakReference<>(matcher));
    }
    return matcher;
  }

  boolean isEmpty() {
    return unmatched.get() == 0;
  }

  void post(ProbingOperation<?> operation) {
    unmatched.incrementAndGet();
    inbox.add(operation);
  }

  /** Has the emissary keep matching while the poster does something else. */
  void watch() {
    if (!isEmpty() && watched.compareAndSet(false, true)) {
      Emissary.watch(this);
    }
  }

  boolean withdraw(ProbingOperation<?> operation) {
    lock.lock();
    try {
      drainInbox();
      return remove(operation);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Progress poll() {
    if (isEmpty()) {
      watched.set(false);
      // A post in between saw the flag still set, and counts on this poll.
      if (isEmpty() || !watched.compareAndSet(false, true)) {
        return Progress.FINISHED;
      }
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
    boolean posted = false;
    List<Match> made = List.of();
    List<ProbingOperation<?>> failed = List.of();
    RuntimeException failure = null;
    try {
      posted = drainInbox();
      if (only != null && table.patternCount() > 1) {
        probePattern(only);
      } else {
        probeAll();
      }
    } catch (RuntimeException e) {
      failure = e;
      failed = table.all();
      failed.forEach(this::remove);
    } finally {
      if (!matches.isEmpty()) {
        made = matches;
        matches = new ArrayList<>();
      }
      lock.unlock();
    }
    for (Match match : made) {
      match.operation().accept(match.envelope());
    }
    if (failure != null) {
      for (ProbingOperation<?> operation : failed) {
        operation.fail(failure);
      }
    }
    return posted || !made.isEmpty();
  }

  private boolean drainInbox() {
    boolean any = false;
    for (ProbingOperation<?> next = inbox.poll(); next != null; next = inbox.poll()) {
      table.add(next);
      any = true;
    }
    return any;
  }

  private void probeAll() {
    // Asking for any message costs one probe however many tags are awaited.
    while (table.patternCount() > 1) {
      if (!MessageCalls.tryProbe(Envelope.ANY_SOURCE, Envelope.ANY_TAG, communicator, seen)) {
        return;
      }
      if (!assign(seen.source(), seen.tag())) {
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
    boolean found =
        operation.goal == Goal.PEEK
            ? MessageCalls.tryProbe(source, tag, communicator, seen)
            : MessageCalls.tryMatch(source, tag, communicator, seen);
    if (found) {
      Envelope envelope = new Envelope();
      envelope.copyFrom(seen);
      matches.add(new Match(operation, envelope));
      remove(operation);
    }
    return found;
  }

  private boolean remove(ProbingOperation<?> operation) {
    boolean removed = table.remove(operation);
    if (removed) {
      unmatched.decrementAndGet();
    }
    return removed;
  }
}
