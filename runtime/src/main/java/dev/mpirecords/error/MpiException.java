package dev.mpirecords.error;

import org.jspecify.annotations.Nullable;

/** Any failure that this library reports. The message names the thing, the cause and the remedy. */
@SuppressWarnings("exports")
public class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception.
   *
   * @param message what is wrong, and what to do
   * @param cause the failure behind this one, if any
   */
  public MpiException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
