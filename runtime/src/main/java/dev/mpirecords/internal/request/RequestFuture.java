package dev.mpirecords.internal.request;

import dev.mpirecords.internal.session.Waiter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A future that loses no message. It is cancelled only if its request is, and a time limit or other
 * outside completion ends a receive's future only by cancelling the receive.
 */
final class RequestFuture<T extends @Nullable Object> extends CompletableFuture<T> {
  private final Operation<T> request;

  /** Whether the request was cancelled for an outside completion, whose outcome then counts. */
  private boolean preempted;

  RequestFuture(Operation<T> request) {
    this.request = request;
  }

  @Override
  public T join() {
    try (var _ = Waiter.on(new Awaited(List.of(request), false))) {
      return super.join();
    }
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    try (var _ = Waiter.on(new Awaited(List.of(request), false))) {
      return super.get();
    }
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return request.cancel() && super.cancel(mayInterruptIfRunning);
  }

  @Override
  public boolean complete(T value) {
    return preempt() && super.complete(value);
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    Objects.requireNonNull(failure, "failure");
    return preempt() && super.completeExceptionally(failure);
  }

  private synchronized boolean preempt() {
    preempted = !request.takesMessage() || request.cancel();
    return preempted;
  }

  private synchronized boolean isPreempted() {
    return preempted;
  }

  /** Passes on the outcome of the request, which is done. */
  void settle() {
    while (true) {
      try {
        passOn();
        return;
      } catch (OutOfMemoryError _) {
        Shortage.pause();
      }
    }
  }

  private void passOn() {
    try {
      super.complete(request.await());
    } catch (RuntimeException | Error e) {
      if (!isPreempted()) {
        super.completeExceptionally(e);
      }
    }
  }
}
