package dev.mpirecords.internal.progress;

import dev.mpirecords.Request;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A future that is cancelled only if its request is, so that cancelling loses no message. */
final class RequestFuture<T extends @Nullable Object> extends CompletableFuture<T> {
  private final Request<T> request;

  RequestFuture(Request<T> request) {
    this.request = request;
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return request.cancel() && super.cancel(mayInterruptIfRunning);
  }
}
