package dev.mpirecords;

import dev.mpirecords.internal.message.Persistent;
import org.jspecify.annotations.Nullable;

/**
 * A send or receive on a buffer that is set up once and started many times. The buffer cannot be
 * closed until this is.
 *
 * @param <T> the result of one round
 */
@SuppressWarnings("exports")
public sealed interface PersistentRequest<T extends @Nullable Object> extends AutoCloseable
    permits Persistent {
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
