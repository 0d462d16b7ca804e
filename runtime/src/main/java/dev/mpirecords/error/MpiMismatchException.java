package dev.mpirecords.error;

import org.jspecify.annotations.Nullable;

/** Ranks disagree on the type or the size of a message. */
@SuppressWarnings("exports")
public final class MpiMismatchException extends MpiException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception with no cause.
   *
   * @param message what is wrong, and what to do
   */
  public MpiMismatchException(String message) {
    this(message, null);
  }

  /**
   * Makes an exception.
   *
   * @param message what is wrong, and what to do
   * @param cause the failure behind this one, if any
   */
  public MpiMismatchException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
