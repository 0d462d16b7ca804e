package dev.mpirecords;

import dev.mpirecords.internal.request.Repeatable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A send, a receive or a halo exchange on a buffer, which is set up once and started many times.
 * The buffer cannot be closed until this is.
 *
 * @param <T> the result of one round
 */
@SuppressWarnings("exports")
public sealed interface PersistentRequest<T extends @Nullable Object> extends AutoCloseable
    permits Repeatable {
  /**
   * Starts a round of each request, in order. If one is closed, still pending or given twice, none
   * is started.
   *
   * @param <T> the result of a round
   * @param requests of any communicators
   * @return the rounds' requests, in the same order, ready for {@code Request.awaitAll}
   */
  static <T extends @Nullable Object> List<Request<? extends T>> startAll(
      Collection<? extends PersistentRequest<? extends T>> requests) {
    return Repeatable.startAll(requests);
  }

  /**
   * Does {@link #startAll(Collection)} on its arguments.
   *
   * @param requests of any communicators
   * @return the rounds' requests, in the same order
   */
  static List<Request<?>> startAll(PersistentRequest<?>... requests) {
    return Repeatable.<@Nullable Object>startAll(Arrays.asList(requests));
  }

  /**
   * Starts a round. The one before it must be complete.
   *
   * @return the round's request
   */
  Request<T> start();

  /** Frees the request. Its last round must be complete. */
  @Override
  void close();
}
