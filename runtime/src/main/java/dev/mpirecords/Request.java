package dev.mpirecords;

import dev.mpirecords.internal.request.Completions;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Communication that has started. Any thread may use a request. Its buffers belong to MPI until
 * {@link #await()} returns, {@link #test} or {@link #cancel} says true, or its future completes.
 *
 * @param <T> the result, which is {@code null} for a send
 */
@SuppressWarnings("exports")
public sealed interface Request<T extends @Nullable Object> permits Operation {
  /**
   * Waits for the result. Calling it again gives the same result or exception.
   *
   * <p>If the thread is interrupted, a receive that has not matched a message is cancelled.
   * Anything else is awaited all the same. The interrupt status stays set.
   *
   * @return the result
   * @throws dev.mpirecords.error.MpiInterruptedException if an interrupt cancelled the receive
   * @throws java.util.concurrent.CancellationException if the request was cancelled before
   */
  T await();

  /**
   * Waits at most this long for the request to end. Nothing is cancelled.
   *
   * @param timeout how long; with 0 or less, this is {@link #test}
   * @return whether it has ended, so that {@link #await()} will not wait
   * @throws dev.mpirecords.error.MpiInterruptedException if interrupted
   */
  boolean await(Duration timeout);

  /** {@return whether the request has ended, so that {@link #await()} will not wait} */
  boolean test();

  /**
   * Cancels a receive that has not matched a message. Sends and collectives cannot be cancelled.
   * This never waits for another rank.
   *
   * @return whether the request is now cancelled; if not, it must still be awaited
   */
  boolean cancel();

  /**
   * Has a background thread drive the request while the caller computes. Otherwise most libraries
   * move a large message or a collective only during MPI calls. The request must still be awaited,
   * which is when objects are built and a heap buffer is filled. On a request that has ended, and
   * the second time, this does nothing.
   *
   * @return this request
   * @throws dev.mpirecords.error.MpiUsageException below {@link ThreadLevel#MULTIPLE}; the request
   *     goes on as if this had not been called
   */
  Request<T> inBackground();

  /**
   * Lets a background thread finish the request. The future completes on a new virtual thread, so
   * its callbacks may block and communicate. Cancelling it is {@link #cancel}. {@code orTimeout}
   * and {@code completeOnTimeout} on this future, but not on a later stage, cancel a receive, or
   * let it complete if it has matched.
   *
   * @return the same future on every call
   */
  CompletableFuture<T> toFuture();

  /**
   * Waits for every request, even if some fail, and then throws the first failure.
   *
   * @param <T> the results' type
   * @param requests what to wait for
   * @return the results, in the requests' order
   */
  static <T extends @Nullable Object> List<T> awaitAll(
      List<? extends Request<? extends T>> requests) {
    return Waiting.<T>all(requests);
  }

  /**
   * Waits for every request, even if some fail, and then throws the first failure.
   *
   * @param requests what to wait for
   */
  static void awaitAll(Request<?>... requests) {
    Waiting.<@Nullable Object>all(List.of(requests));
  }

  /**
   * Waits until one request has ended. As in MPI, each request is reported once, so calling this n
   * times on n requests gives each index.
   *
   * @param requests what to wait for
   * @return the index of a request whose {@link #await()} will not wait
   * @throws dev.mpirecords.error.MpiUsageException if no request is left to report
   * @throws dev.mpirecords.error.MpiInterruptedException if interrupted; nothing is cancelled
   */
  static int awaitAny(List<? extends Request<?>> requests) {
    return Waiting.any(requests);
  }

  /**
   * Does {@link #awaitAny(List)} on these requests.
   *
   * @param requests what to wait for
   * @return the index of a request whose {@link #await()} will not wait
   */
  static int awaitAny(Request<?>... requests) {
    return Waiting.any(List.of(requests));
  }

  /**
   * Waits until at least one request has ended. Each is reported once, as by {@link
   * #awaitAny(List)}.
   *
   * @param requests what to wait for
   * @return the indexes of all that have ended, in rising order; none if all were reported before
   * @throws dev.mpirecords.error.MpiInterruptedException if interrupted; nothing is cancelled
   */
  static List<Integer> awaitSome(List<? extends Request<?>> requests) {
    return Completions.some(requests);
  }

  /**
   * Does {@link #awaitSome(List)} on these requests.
   *
   * @param requests what to wait for
   * @return the indexes of all that have ended, in rising order; none if all were reported before
   */
  static List<Integer> awaitSome(Request<?>... requests) {
    return awaitSome(List.of(requests));
  }

  /**
   * Does {@link #awaitAny(List)} without waiting.
   *
   * @param requests what to look at
   * @return the index of a request that has ended and was not reported before, if there is one
   */
  static OptionalInt testAny(List<? extends Request<?>> requests) {
    return Completions.ended(requests, 1).stream().mapToInt(Integer::intValue).findFirst();
  }

  /**
   * Does {@link #testAny(List)} on these requests.
   *
   * @param requests what to look at
   * @return the index of a request that has ended and was not reported before, if there is one
   */
  static OptionalInt testAny(Request<?>... requests) {
    return testAny(List.of(requests));
  }

  /**
   * Tests every request, which lets each advance.
   *
   * @param requests what to look at
   * @return whether all have ended, so that {@link #awaitAll(List)} will not wait
   */
  static boolean testAll(List<? extends Request<?>> requests) {
    boolean all = true;
    for (Request<?> request : requests) {
      all &= request.test();
    }
    return all;
  }

  /**
   * Does {@link #testAll(List)} on these requests.
   *
   * @param requests what to look at
   * @return whether all have ended, so that {@link #awaitAll(List)} will not wait
   */
  static boolean testAll(Request<?>... requests) {
    return testAll(List.of(requests));
  }

  /**
   * Waits for every request, and gives each one's index to the action as it ends. It does the work
   * of a loop of {@link #awaitAny(List)}, which looks at every request on every call. Requests that
   * have been reported before are left out, so after an exception it can be called again.
   *
   * @param requests what to wait for
   * @param action takes, on the caller's thread, the index of a request whose {@link #await()} will
   *     not wait
   * @throws dev.mpirecords.error.MpiInterruptedException if interrupted; nothing is cancelled
   */
  static void awaitEach(List<? extends Request<?>> requests, IntConsumer action) {
    Completions.each(requests, Objects.requireNonNull(action, "action"));
  }
}
