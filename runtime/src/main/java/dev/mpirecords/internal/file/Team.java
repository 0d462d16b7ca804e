package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Schema;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.session.JobEnd;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The ranks at work on one file, who fail together or not at all.
 *
 * <p>Work runs inside a {@link #step}, and calls {@link #agree} between anything that can fail and
 * its next message. A rank that throws joins the others' next agreement with its failure, and all
 * throw that. Ranks that meet from different steps throw too, and never communicate again.
 */
final class Team {
  private static final int PATIENCE_SECONDS = 10;

  interface Work<R extends @Nullable Object> {
    R run(Team team) throws IOException;
  }

  /** A duplicate, so that nothing here can match the user's own calls. Records go as bytes. */
  final Communicator ranks;

  /** What the innermost step does, such as "write /data/a.npy". */
  private String doing = "";

  private @Nullable MpiException agreed;
  private String agreedIn = "";
  private boolean apart;

  private Team(Communicator ranks) {
    this.ranks = ranks;
  }

  /** Returns or throws only when all ranks are through, and so have tidied up. */
  static <R extends @Nullable Object> R run(
      Communicator communicator, String verb, @Nullable Path path, Work<R> work) {
    try (Communicator ranks =
        Objects.requireNonNull(communicator, "communicator").duplicate(WireMode.BYTES)) {
      try {
        return new Team(ranks)
            .step(
                verb + " " + (path == null ? null : path.toAbsolutePath()),
                team -> {
                  if (path == null || !path.getFileSystem().equals(FileSystems.getDefault())) {
                    throw new MpiUsageException("MPI needs a path on the machine's file system.");
                  }
                  return work.run(team);
                });
      } finally {
        ranks.barrier();
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // The question is whether the others have this failure.
  <R extends @Nullable Object> R step(String what, Work<R> work) {
    String outer = doing;
    doing = what;
    try {
      agree();
      R result = work.run(this);
      agree();
      return result;
    } catch (Throwable failure) {
      if (!apart && (failure != agreed || !agreedIn.equals(what))) {
        announce(failure);
      }
      throw Objects.requireNonNull(agreed);
    } finally {
      doing = outer;
    }
  }

  /** Throws unless every rank has come this far. */
  void agree() {
    if (apart || !meet(null)) {
      throw Objects.requireNonNull(agreed);
    }
  }

  private void announce(Throwable failure) {
    String story =
        "rank %s failed to %s, and has waited %s s to tell the others. If the job hangs, they are waiting for it in a call of their own. The failure: "
            .formatted(ranks.rank(), doing, PATIENCE_SECONDS);
    CompletableFuture<?> warning =
        CompletableFuture.runAsync(
            () -> JobEnd.print(story, failure),
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    try {
      var _ = meet(failure);
    } finally {
      warning.cancel(false);
    }
  }

  /** Returns whether all is well. If not, every rank now has the same exception. */
  private boolean meet(@Nullable Throwable failure) {
    long place = Schema.fingerprint(List.of(doing));
    long[] most = {
      failure == null ? 0 : ranks.size() - ranks.rank(), failure == null ? 1 : 0, place, ~place
    };
    ranks.allReduceInPlace(MpiBuffer.of(most), Op.max());
    apart = most[2] != ~most[3];
    if (most[0] > 0) {
      agreed = failureOf(ranks.size() - (int) most[0], failure, most[1] == 0);
    } else if (apart) {
      agreed = disagreement();
    } else {
      return true;
    }
    agreedIn = doing;
    return false;
  }

  private MpiException failureOf(int culprit, @Nullable Throwable own, boolean onAll) {
    MpiException told =
        own == null
            ? null
            : own.equals(agreed) ? agreed : explain(own, onAll ? "" : " on rank " + culprit);
    Throwable remote = ranks.broadcast(MpiType.THROWABLE, told, culprit);
    boolean misuse = ranks.broadcast(MpiType.BOOLEAN, told instanceof MpiUsageException, culprit);
    String message = String.valueOf(remote.getMessage());
    if (told != null && message.equals(told.getMessage())) {
      return told;
    }
    MpiException shared = exception(misuse, message, remote.getCause());
    if (own != null) {
      shared.addSuppressed(own);
    }
    return shared;
  }

  private MpiException explain(Throwable failure, String where) {
    String start = "Cannot " + doing + where + ": ";
    try {
      // This runs the failure's own methods, which must not throw once the others wait for it.
      var _ = MpiType.THROWABLE.encode(failure);
      String reason = failure instanceof MpiException ? failure.getMessage() : failure.toString();
      return exception(failure instanceof MpiUsageException, start + reason, failure);
    } catch (RuntimeException | Error _) {
      return exception(false, start + failure.getClass().getName(), null);
    }
  }

  private static MpiException exception(boolean misuse, String message, @Nullable Throwable cause) {
    return misuse ? new MpiUsageException(message, cause) : new MpiFileException(message, cause);
  }

  private MpiException disagreement() {
    List<String> all = ranks.allGather(MpiType.STRING, doing);
    String other = all.stream().filter(what -> !what.equals(all.getFirst())).findFirst().orElse("");
    return new MpiUsageException(
        "Rank 0 goes on to %s, but rank %s to %s. Every rank must give the same path, and the same entries in the same order."
            .formatted(all.getFirst(), all.indexOf(other), other));
  }

  boolean isFirst() {
    return ranks.rank() == 0;
  }

  /** Rank 0's text. */
  String fromFirst(@Nullable String text) {
    agree();
    return ranks.broadcast(MpiType.STRING, text, 0);
  }

  /** Refuses a call that is not the one that rank 0 makes. */
  void requireSame(String form, Codec<?> type) {
    String mine = "%s of %s (schema %016x)".formatted(form, type, type.fingerprint());
    String first = fromFirst(mine);
    if (!first.equals(mine)) {
      throw new MpiUsageException(
          "it gives %s, but rank 0 gives %s. Make the same call on every rank."
              .formatted(mine, first));
    }
  }

  /** The ranks' parts, one after the other. */
  Blocks join(long count) {
    agree();
    return Blocks.of(ranks.allGather(MpiType.LONG, count));
  }

  /** A send and a receive that outlast an interrupt, as a collective does: the sender waits. */
  void swap(MpiBuffer<?> outgoing, int destination, MpiBuffer<?> incoming, int source) {
    Request<?> send = ranks.sendAsync(outgoing, destination, 0);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          ranks.receive(incoming, source, 0);
          return;
        } catch (MpiInterruptedException _) {
          interrupted |= Thread.interrupted();
        }
      }
    } finally {
      send.await();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The checksum of a member, from each rank's share of it. */
  int checksum(int share) {
    agree();
    return ranks.allReduce(MpiType.INT, share, Op.bitwiseXor());
  }

  /** For headers, which all ranks parse alike: rank 0 reads, and the file system is asked once. */
  ByteSource shared(ByteSource source) {
    return new ByteSource() {
      @Override
      public long size() {
        return source.size();
      }

      @Override
      public void read(long offset, MemorySegment target) {
        if (isFirst()) {
          source.read(offset, target);
        }
        agree();
        ranks.broadcast(MpiType.BYTE.wrap(target), 0);
      }
    };
  }
}
