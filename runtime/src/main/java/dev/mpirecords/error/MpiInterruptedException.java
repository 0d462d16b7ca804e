package dev.mpirecords.error;

/**
 * A waiting thread was interrupted. A receive was cancelled, and its message, if one comes, is left
 * for a later receive. The thread's interrupt status stays set.
 */
public final class MpiInterruptedException extends MpiException {
  private static final long serialVersionUID = 1;

  /**
   * Makes an exception.
   *
   * @param message what the thread was waiting for
   */
  public MpiInterruptedException(String message) {
    super(message, null);
  }
}
