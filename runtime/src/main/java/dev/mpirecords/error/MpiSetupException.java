package dev.mpirecords.error;

import org.jspecify.annotations.Nullable;

/** The machine, the settings or the build is not set up as the program needs. */
@SuppressWarnings("exports")
public final class MpiSetupException extends MpiException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception with no cause.
   *
   * @param message what is wrong, and what to do
   */
  public MpiSetupException(String message) {
    this(message, null);
  }

  /**
   * Makes an exception.
   *
   * @param message what is wrong, and what to do
   * @param cause the failure behind this one, if any
   */
  public MpiSetupException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
