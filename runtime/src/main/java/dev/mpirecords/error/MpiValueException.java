package dev.mpirecords.error;

import org.jspecify.annotations.Nullable;

/**
 * A value does not fit its type: an object cannot be sent, or received bytes make no valid object.
 */
@SuppressWarnings("exports")
public final class MpiValueException extends MpiException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception with no cause.
   *
   * @param message what is wrong, and what to do
   */
  public MpiValueException(String message) {
    this(message, null);
  }

  /**
   * Makes an exception.
   *
   * @param message what is wrong, and what to do
   * @param cause the failure behind this one, if any
   */
  public MpiValueException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
