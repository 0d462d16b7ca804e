package dev.mpirecords.error;

/** An MPI function failed. */
public final class MpiCallException extends MpiException {
  private static final long serialVersionUID = 1;

  /** The function's C name. */
  private final String function;

  /** The error class's C name. */
  private final String errorClass;

  /** The rank in the world. */
  private final int rank;

  /**
   * Makes an exception whose message holds all four arguments.
   *
   * @param function the function's C name
   * @param errorClass the error class's C name
   * @param text the description of the error
   * @param rank the caller's rank in the world, or -1 while MPI is starting
   */
  public MpiCallException(String function, String errorClass, String text, int rank) {
    super(
        "%s failed%s with %s: %s"
            .formatted(function, rank < 0 ? "" : " on rank " + rank, errorClass, text),
        null);
    this.function = function;
    this.errorClass = errorClass;
    this.rank = rank;
  }

  /** {@return the C name of the function that failed, such as {@code MPI_Send}} */
  public String function() {
    return function;
  }

  /**
   * {@return the C name of the error class, such as {@code MPI_ERR_RANK}, the same on every MPI}
   */
  public String errorClass() {
    return errorClass;
  }

  /** {@return the caller's rank in the world, or -1 if MPI was still starting} */
  public int rank() {
    return rank;
  }
}
