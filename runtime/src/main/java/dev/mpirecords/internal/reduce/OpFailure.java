package dev.mpirecords.internal.reduce;

import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiValueException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What a rank throws when a failure on another rank has spoiled its result. */
public final class OpFailure extends MpiException {
  private static final long serialVersionUID = 1;

  private OpFailure(String message) {
    super(message, null);
  }

  static OpFailure elsewhere(String verb, int rank, String culprit) {
    return new OpFailure(
        "%s has no result for rank %d, because it failed on %s. That rank throws the cause."
            .formatted(verb, rank, culprit));
  }

  /** Throws on the caller's thread what was caught on this rank. */
  static RuntimeException rethrow(String verb, Throwable failure) {
    return switch (failure) {
      case Error error -> throw error;
      case RuntimeException unchecked -> unchecked;
      default -> new MpiException("The op of " + verb + " threw " + failure, failure);
    };
  }

  static <T> T requireResult(@Nullable T result) {
    if (result == null) {
      throw new MpiValueException("The op's function returned null. Return the combined value.");
    }
    return result;
  }

  /** Holds back an abort, which could end the rank that knows the cause before it has printed. */
  public static void letCulpritReport(Throwable failure) {
    if (failure instanceof OpFailure) {
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
    }
  }
}
