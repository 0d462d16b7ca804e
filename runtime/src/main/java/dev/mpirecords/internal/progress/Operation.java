package dev.mpirecords.internal.progress;

import dev.mpirecords.Request;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.internal.session.Channel;
import java.util.ArrayList;
import java.util.List;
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
public abstract non-sealed class Operation<T extends @Nullable Object>
    implements Request<T>, Pollable {
  private final Channel channel;
  private final ReentrantLock lock = new ReentrantLock();
  private final List<Runnable> listeners = new ArrayList<>(0);

  private volatile boolean done;
  private volatile boolean collected;
  private boolean watched;
  private long bulkBytes;
  private @Nullable Throwable failure;
  private @Nullable T value;
  private @Nullable CompletableFuture<T> future;

  /** Whether {@code awaitAny} has given this operation's index. */
  volatile boolean announced;

  protected Operation(Channel channel) {
    this.channel = channel;
  }

  /** Asks MPI once, inside the gate, and returns whether it has finished. */
  protected abstract boolean advance();

  /** Builds the result, once, on a user's thread. */
  protected abstract T result();

  /** Gives back memory and handles, once, inside the gate, however the operation ended. */
  protected abstract void release();

  /** Names the operation with its peer and tag. */
  @Override
  public abstract String toString();

  /** Whether this is a receive, whose message would be lost if nobody took the result. */
  protected boolean takesMessage() {
    return false;
  }

  /** Withdraws the operation if it can, inside the gate. Returns whether it did. */
  protected boolean withdraw() {
    return false;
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

  /** Makes the operation outstanding. Call it once, with the channel entered. */
  public final Operation<T> begin() {
    channel.pin();
    Outstanding.add(this);
    if (unseenBytes() > Emissary.BYTES_PER_LONGEST_NAP) {
      bulkBytes = unseenBytes();
      Outstanding.addBulk(bulkBytes);
    }
    return this;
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
      return Progress.FINISHED;
    }
    Gate.enter("A request");
    try {
      nudge();
      if (lock.tryLock()) {
        try {
          step();
        } finally {
          lock.unlock();
        }
      }
    } finally {
      Gate.exit();
    }
    return done ? Progress.FINISHED : isMoving() ? Progress.MOVING : Progress.WAITING;
  }

  private void step() {
    try {
      if (!done && advance()) {
        end(null);
      }
    } catch (RuntimeException | Error e) {
      end(e);
    }
  }

  /** Runs an event from shared machinery under the lock, then polls. A throw fails the request. */
  protected final void react(Runnable event) {
    lock.lock();
    try {
      event.run();
      step();
    } catch (RuntimeException | Error e) {
      end(e);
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
    for (Runnable listener : listeners) {
      listener.run();
    }
    listeners.clear();
  }

  /** Has the emissary finish the operation and then run the listener, which must only signal. */
  final void whenDone(Runnable listener) {
    lock.lock();
    try {
      if (done) {
        listener.run();
        return;
      }
      listeners.add(listener);
      if (!watched) {
        watched = true;
        handToEmissary();
      }
    } finally {
      lock.unlock();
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
          channel.unpin();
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
        value = result();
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
    if (poll() != Progress.FINISHED && Waiting.interruptibly(List.of(this)) < 0) {
      if (cancel()) {
        throw new MpiInterruptedException(
            "The thread was interrupted, so its " + this + " was cancelled.");
      }
      Waiting.uninterruptibly(this);
    }
    return outcome();
  }

  @Override
  public final boolean cancel() {
    if (!done) {
      Gate.enter("cancel");
      lock.lock();
      try {
        if (!done && withdraw()) {
          end(new CancellationException("The " + this + " was cancelled."));
        }
      } catch (RuntimeException | Error e) {
        end(e);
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
  public final CompletableFuture<T> toFuture() {
    Gate.requireAnyThread("toFuture");
    lock.lock();
    try {
      if (future == null) {
        RequestFuture<T> made = new RequestFuture<>(this);
        future = made;
        whenDone(() -> Thread.startVirtualThread(made::settle));
      }
      return future;
    } finally {
      lock.unlock();
    }
  }
}
