package dev.mpirecords.pattern;

import dev.mpirecords.Communicator;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The ranks of one call, who fail together. A rank keeps its first failure to itself and goes on
 * taking part, until they all {@link #settle}.
 */
final class Pact implements AutoCloseable {
  private record Failure(String where, Throwable cause) {}

  /** Every rank is Java, so records can go as bytes. */
  final Communicator ranks;

  private final String verb;
  private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();

  Pact(Communicator communicator, String verb) {
    ranks = communicator.duplicateFor(Distributed.class, WireMode.BYTES);
    this.verb = verb;
  }

  /** Runs the work, even after a failure. */
  void attempt(Runnable work) {
    try {
      work.run();
    } catch (Throwable e) {
      fail("", e);
    }
  }

  /** Runs the work, and throws on every rank if anything has failed on any. */
  void together(Runnable work) {
    attempt(work);
    settle();
  }

  /** Any thread may call it. */
  void fail(String where, Throwable cause) {
    failure.compareAndSet(null, new Failure(where, cause));
  }

  boolean hasFailed() {
    return failure.get() != null;
  }

  /** Throws the failure of the lowest rank that has one. No rank returns before all have come. */
  void settle() {
    Failure own = failure.get();
    int[] culprit = {own == null ? ranks.size() : ranks.rank()};
    ranks.allReduceInPlace(MpiBuffer.of(culprit), Op.min());
    if (culprit[0] == ranks.size()) {
      return;
    }
    MpiException told = own != null && culprit[0] == ranks.rank() ? explain(own) : null;
    Throwable heard = ranks.broadcast(MpiType.THROWABLE, told, culprit[0]);
    boolean misuse =
        ranks.broadcast(MpiType.BOOLEAN, told instanceof MpiUsageException, culprit[0]);
    throw exception(misuse, String.valueOf(heard.getMessage()), heard.getCause());
  }

  private MpiException explain(Failure own) {
    String start = "%s failed on rank %s%s: ".formatted(verb, ranks.rank(), own.where);
    try {
      MpiException explained =
          exception(
              own.cause instanceof MpiUsageException,
              start + (own.cause instanceof MpiException ? own.cause.getMessage() : own.cause),
              own.cause);
      var _ = MpiType.THROWABLE.encode(explained);
      return explained;
    } catch (RuntimeException | Error _) {
      // A user's exception may throw when it is asked for its message.
      return exception(false, start + own.cause.getClass().getName(), null);
    }
  }

  private static MpiException exception(boolean misuse, String message, @Nullable Throwable cause) {
    return misuse ? new MpiUsageException(message, cause) : new MpiException(message, cause);
  }

  /** Returns the rank, if it is one. */
  int requireRank(@Nullable Integer rank, String what) {
    if (rank == null || rank < 0 || rank >= ranks.size()) {
      throw noRank(what, rank);
    }
    return rank;
  }

  MpiUsageException noRank(String what, @Nullable Integer rank) {
    return new MpiUsageException(
        "%s is %s. Give a rank from 0 to %s.".formatted(what, rank, ranks.size() - 1));
  }

  static <V> V requireGiven(@Nullable V argument, String name) {
    if (argument == null) {
      throw new MpiUsageException(name + " is null, but this rank must give it.");
    }
    return argument;
  }

  @Override
  public void close() {
    ranks.close();
  }
}
