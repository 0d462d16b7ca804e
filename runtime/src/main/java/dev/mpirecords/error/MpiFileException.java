package dev.mpirecords.error;

import org.jspecify.annotations.Nullable;

/**
 * A file cannot be written or read. Every rank throws it, with the same message. A write that fails
 * leaves the old file as it was.
 */
@SuppressWarnings("exports")
public final class MpiFileException extends MpiException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception with no cause.
   *
   * @param message what is wrong, and what to do
   */
  public MpiFileException(String message) {
    this(message, null);
  }

  /**
   * Makes an exception.
   *
   * @param message what is wrong, and what to do
   * @param cause the failure behind this one, if any
   */
  public MpiFileException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
