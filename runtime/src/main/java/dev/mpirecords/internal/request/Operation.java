package dev.mpirecords.internal.request;

import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Resource;
import dev.mpirecords.internal.session.Session;
import dev.mpirecords.internal.trace.CallSite;
import dev.mpirecords.type.MpiData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The life of a request. Any thread, the emissary included, may poll it until it is <i>done</i>,
 * which means that MPI has finished with it. The first user's thread to see that <i>collects</i>
 * it: it builds the result, which may run users' constructors, and releases the memory. Until then
 * {@link Outstanding} keeps the operation and its memory from the collector.
 */
public abstract non-sealed class Operation<T extends @Nullable Object> extends Pollable
    implements Request<T> {
  private final Resource resource;
  private final ReentrantLock lock = new ReentrantLock();
  private final List<Runnable> listeners = new ArrayList<>(0);

  private volatile boolean done;
  private volatile boolean collected;
  private volatile boolean owesSignal;
  private boolean watched;
  private long bulkBytes;
  private @Nullable Throwable failure;
  private @Nullable T value;
  private volatile @Nullable CompletableFuture<T> future;

  // Only strict mode has these.
  private @Nullable CallSite start;
  private @Nullable WatchedMemory sent;
  private @Nullable WatchedMemory filled;

  /** Whether {@code awaitAny} or {@code awaitEach} has given this operation's index. */
  volatile boolean announced;

  protected Operation(Resource resource) {
    this.resource = resource;
  }

  /** Hands the operation to MPI, unless that is done already. Nothing can fail after it. */
  protected void launch() {}

  /** Asks MPI once, inside the gate, and returns whether it has finished. */
  protected abstract boolean advance();

  /** Builds the result, once, on a user's thread. */
  protected abstract T result();

  /** Gives back memory and handles, once, inside the gate, however the operation ended. */
  protected abstract void release();

  /** Names the operation with its peer and tag. */
  @Override
  public abstract String toString();

  /** Describes the operation for a report of waits, on any thread. */
  public abstract Call call();

  /** A user's memory that must not change until the operation has ended. */
  protected @Nullable MpiData sentData() {
    return null;
  }

  /** A user's memory that in strict mode only {@link #result} may change. */
  protected @Nullable MpiData filledData() {
    return null;
  }

  /** Whether a program may leave this unawaited, since it brings this rank nothing. */
  protected boolean mayBeForgotten() {
    return false;
  }

  /** In strict mode, where the program started this. */
  public final @Nullable CallSite start() {
    return start;
  }

  /** Whether its end may run a user's code, though no thread waits for it. */
  public final boolean hasFuture() {
    return future != null;
  }

  /** What a thread that awaits this is waiting for. */
  public final Call awaited() {
    return done ? call().endingByItself() : call();
  }

  /** Whether this is a receive, whose message would be lost if nobody took the result. */
  protected boolean takesMessage() {
    return false;
  }

  /**
   * Tries to withdraw the operation, inside the gate. Once that has worked, {@link #advance} throws
   * the {@link #cancellation}.
   */
  protected void withdraw() {}

  protected final CancellationException cancellation() {
    return new CancellationException("The " + this + " was cancelled.");
  }

  /** Drives shared machinery that this operation waits for. Runs without the operation's lock. */
  protected void nudge() {}

  /** Has the emissary do whatever finishes this operation. */
  protected void handToEmissary() {
    Emissary.watch(this);
  }

  /** Whether data is known to be flowing, so that a nap between polls would slow it. */
  protected boolean isMoving() {
    return false;
  }

  /** The most bytes that MPI may move for this operation with no sign of it until the end. */
  protected long unseenBytes() {
    return 0;
  }

  /** Makes the operation outstanding. Call it once, with the resource entered. */
  public final Operation<T> begin() {
    lock.lock();
    try {
      if (Session.settings().strict()) {
        start = CallSite.here();
        sent = WatchedMemory.of(sentData());
        filled = WatchedMemory.of(filledData());
      }
      Outstanding.add(this);
      launch();
      resource.pin();
      if (unseenBytes() > Emissary.BYTES_PER_LONGEST_NAP) {
        bulkBytes = unseenBytes();
        Outstanding.addBulk(bulkBytes);
      }
      return this;
    } catch (RuntimeException | Error e) {
      Outstanding.remove(this);
      throw e;
    } finally {
      lock.unlock();
    }
  }

  public final boolean isDone() {
    return done;
  }

  final boolean isCancelled() {
    return done && failure instanceof CancellationException;
  }

  @Override
  public final Progress poll() {
    if (done) {
      if (owesSignal) {
        stepNow();
      }
      return Progress.FINISHED;
    }
    Gate.enter("A request");
    try {
      nudge();
      tryStep();
    } finally {
      Gate.exit();
    }
    return done ? Progress.FINISHED : isMoving() ? Progress.MOVING : Progress.WAITING;
  }

  /** Asks MPI once, unless another thread is at it. Only strict mode may do so outside the gate. */
  public final void tryStep() {
    if (lock.tryLock()) {
      try {
        step();
      } finally {
        lock.unlock();
      }
    }
  }

  private void step() {
    try {
      if (!done && advance()) {
        end(null);
      }
    } catch (RuntimeException | Error e) {
      end(e);
    }
    signal();
  }

  /** Polls inside the gate, after shared machinery has done something for this operation. */
  protected final void stepNow() {
    lock.lock();
    try {
      step();
    } finally {
      lock.unlock();
    }
  }

  private void end(@Nullable Throwable cause) {
    if (bulkBytes > 0) {
      Outstanding.addBulk(-bulkBytes);
      bulkBytes = 0;
    }
    failure = cause;
    done = true;
  }

  private void signal() {
    try {
      while (done && !listeners.isEmpty()) {
        listeners.getLast().run();
        listeners.removeLast();
      }
      if (owesSignal) {
        owesSignal = false;
      }
    } catch (OutOfMemoryError _) {
      owesSignal = true;
      Emissary.watch(this);
    }
  }

  /** Has the emissary finish the operation and then run the listener, which must only signal. */
  final void whenDone(Runnable listener) {
    lock.lock();
    try {
      if (done) {
        listener.run();
        return;
      }
      watch();
      listeners.add(listener);
    } finally {
      lock.unlock();
    }
  }

  private void watch() {
    if (!watched) {
      handToEmissary();
      watched = true;
    }
  }

  final void forget(Runnable listener) {
    lock.lock();
    try {
      listeners.remove(listener);
    } finally {
      lock.unlock();
    }
  }

  final void collect() {
    if (collected) {
      return;
    }
    lock.lock();
    try {
      if (!collected) {
        Gate.enter("A request");
        try {
          buildResult();
          collected = true;
          Outstanding.remove(this);
          release();
          resource.unpin();
        } finally {
          Gate.exit();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private void buildResult() {
    try {
      if (failure == null) {
        WatchedMemory disturbed = filled != null && filled.hasChanged() ? filled : null;
        value = result();
        if (disturbed != null && start != null) {
          throw disturbed.writtenEarly(call(), start);
        }
        if (sent != null && start != null) {
          sent.requireUnchanged(call(), start);
        }
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    }
  }

  @SuppressWarnings("NullAway") // The value is null only where T is.
  private T outcome() {
    collect();
    return switch (failure) {
      case null -> value;
      case Error error -> throw error;
      default -> throw (RuntimeException) failure;
    };
  }

  @Override
  public final boolean test() {
    if (poll() != Progress.FINISHED) {
      return false;
    }
    collect();
    return true;
  }

  @Override
  public final T await() {
    if (!Waiting.interruptibly(this)) {
      if (cancel()) {
        throw new MpiInterruptedException(
            "The thread was interrupted, so its " + this + " was cancelled.");
      }
      Waiting.uninterruptibly(this);
    }
    return outcome();
  }

  @Override
  public final boolean await(Duration timeout) {
    return Waiting.atMost(this, Objects.requireNonNull(timeout, "timeout")) && test();
  }

  @Override
  public final boolean cancel() {
    if (!done) {
      Gate.enter("cancel");
      lock.lock();
      try {
        if (!done) {
          withdraw();
          step();
        }
      } finally {
        lock.unlock();
        Gate.exit();
      }
    }
    if (!isCancelled()) {
      return false;
    }
    collect();
    return true;
  }

  @Override
  public final Request<T> inBackground() {
    Gate.requireAnyThread("inBackground");
    if (!done) {
      Gate.enter("inBackground");
      lock.lock();
      try {
        watch();
      } finally {
        lock.unlock();
        Gate.exit();
      }
    }
    return this;
  }

  @Override
  public final CompletableFuture<T> toFuture() {
    Gate.requireAnyThread("toFuture");
    lock.lock();
    try {
      if (future == null) {
        RequestFuture<T> made = new RequestFuture<>(this);
        whenDone(() -> Thread.startVirtualThread(made::settle));
        future = made;
      }
      return future;
    } finally {
      lock.unlock();
    }
  }
}
