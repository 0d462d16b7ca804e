package dev.mpirecords.error;

import org.jspecify.annotations.Nullable;

/**
 * A call has an argument that it cannot take, or comes when it is not allowed. It had no effect.
 */
@SuppressWarnings("exports")
public final class MpiUsageException extends MpiException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception with no cause.
   *
   * @param message what is wrong, and what to do
   */
  public MpiUsageException(String message) {
    this(message, null);
  }

  /**
   * Makes an exception.
   *
   * @param message what is wrong, and what to do
   * @param cause the failure behind this one, if any
   */
  public MpiUsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
