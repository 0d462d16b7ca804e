package dev.mpirecords.internal.check;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.CommunicatorState;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Checked mode's part in one collective, which ends only once all ranks have begun theirs.
 *
 * <p>The ranks add up a {@link Tally}. That call is non-blocking even for a blocking verb, so that
 * it meets the check of an {@code Async} one, and no blocking call of a rank that is not checked.
 * The notes that explain a mismatch are gathered afterwards, or else come as a {@link NoteSample}.
 */
public final class CollectiveCheck {
  /** How long a non-blocking collective that is known to be mismatched may take to end. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** What MPI may still write to. */
  private static final Queue<Object> ABANDONED = new ConcurrentLinkedQueue<>();

  private final Note note;
  private final CommunicatorState communicator;
  private final PendingChecks pending;
  private final AllReduce sums;
  private final long begunAt = System.nanoTime();

  private @Nullable NoteSample sample;
  private @Nullable MpiException verdict;
  private long judgedAt;
  private volatile boolean judged;
  private boolean abandoned;

  /** The caller must go on to {@link #begin} or {@link #tell}. */
  public CollectiveCheck(Note note) {
    this.note = note;
    communicator = note.communicator;
    pending = PendingChecks.of(communicator);
    sums = new AllReduce(MemorySegment.ofArray(Tally.of(note).sums()));
    sample = note.async ? new NoteSample(note) : null;
  }

  public static MpiUsageException refusedElsewhere(
      String verb, int rank, int culprit, String reason) {
    return new MpiUsageException(
        "%s has no result on rank %d, because rank %d refused its input: %s"
            .formatted(verb, rank, culprit, reason));
  }

  /**
   * Compares the notes and throws before any data moves. A non-blocking collective cannot wait for
   * that, so there the check runs beside it.
   */
  public void begin() {
    if (note.async) {
      start(true);
      pending.add(this);
      return;
    }
    tell();
    if (verdict != null) {
      throw verdict;
    }
  }

  /** Gives the note to the other ranks, and so waits until they have begun the collective. */
  public void tell() {
    while (!pending.advance()) {
      Waiting.giveWay();
    }
    if (note.async && !pending.isInStep()) {
      // The other ranks' checks end by themselves.
      close();
      return;
    }
    // Out of step, only blocking calls still match.
    start(pending.isInStep());
    while (!exchange()) {
      Waiting.giveWay();
    }
  }

  private void start(boolean async) {
    sums.start(
        communicator, Tally.LENGTH, Predefined.UINT64_T.handle(), Predefined.SUM.handle(), async);
    if (sample != null) {
      sample.start();
    }
  }

  /** Polls a check in {@link PendingChecks}, and returns whether it has its verdict. */
  boolean poll() {
    try {
      return pending.isInStep()
          ? exchange()
          : giveUp(
              new MpiUsageException(
                  note.site.entry()
                      + " has no result, because the ranks disagreed on an earlier Async collective on this communicator, or only some refused it. Await that one for the reason."));
    } catch (OutOfMemoryError _) {
      // MPI still uses the collective's memory, so its request must not end.
      return false;
    }
  }

  /** Only a blocking check starts further calls here, and that is on its caller's behalf. */
  private boolean exchange() {
    if (!sums.isDone()) {
      SettingHint.waiting(note, begunAt);
      return false;
    }
    Tally tally = new Tally(sums.result().toArray(ValueLayout.JAVA_LONG));
    if (sums.failure() != null || !tally.isFromAll(communicator.size())) {
      return giveUp(metStranger());
    }
    if (sample == null && tally.anyAsync()) {
      sample = new NoteSample(note);
      sample.start();
    }
    if (sample != null && !sample.isDone()) {
      return false;
    }
    if (communicator.size() > 1) {
      SettingHint.othersAreChecked();
    }
    if (!tally.staysInStep(communicator.size())) {
      pending.fallOutOfStep();
    }
    MpiException problem = tally.agrees() ? null : new Verdict(note, notes()).exception();
    close();
    return judge(problem);
  }

  private List<PeerNote> notes() {
    return sample != null
        ? sample.notes()
        : ByteExchange.allGatherUnequal(communicator, PeerNote.write(note, communicator.size()))
            .stream()
            .map(PeerNote::read)
            .toList();
  }

  private MpiException metStranger() {
    MpiException problem =
        new MpiMismatchException(
            "The check of %s at %s met another call on some rank. %s"
                .formatted(note.site.entry(), note.site.line(), SettingHint.REMEDY));
    Optional.ofNullable(sums.failure()).ifPresent(problem::addSuppressed);
    return problem;
  }

  private boolean giveUp(MpiException problem) {
    pending.fallOutOfStep();
    ABANDONED.add(this);
    return judge(problem);
  }

  private boolean judge(@Nullable MpiException problem) {
    verdict = problem;
    judgedAt = System.nanoTime();
    judged = true;
    return true;
  }

  private void close() {
    sums.close();
    if (sample != null) {
      sample.close();
    }
  }

  /**
   * Polls the check and then the collective. A mismatched collective may fail or never end, and
   * then the mismatch is what the caller hears of.
   */
  public boolean advance(BooleanSupplier collective) {
    if (!judged) {
      pending.advance();
    }
    if (!judged) {
      return false;
    }
    MpiException problem = verdict;
    if (problem == null) {
      return collective.getAsBoolean();
    }
    try {
      if (!collective.getAsBoolean()) {
        if (System.nanoTime() - judgedAt < PATIENCE_NANOS) {
          return false;
        }
        abandoned = true;
      }
    } catch (MpiCallException failure) {
      problem.addSuppressed(failure);
    }
    throw problem;
  }

  /** Keeps the collective for good, and returns true, if MPI may still use its memory. */
  public boolean keepsIfAbandoned(Object collective) {
    if (abandoned) {
      ABANDONED.add(collective);
    }
    return abandoned;
  }
}
