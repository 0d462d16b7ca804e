package dev.mpirecords.internal.message;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.request.Emissary;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A receive or a probe that waits in a {@link Matcher} for its message. */
final class ProbingOperation<T> extends Operation<T> implements PatternTable.Waiter {
  /** How far the operation goes with its message. */
  enum Goal {
    PEEK,
    MATCH,
    RECEIVE
  }

  final Goal goal;
  final int source;
  final int tag;

  private final Long pattern;

  // The matcher owns these three.
  long sequence;
  boolean inInbox = true;
  @Nullable ProbingOperation<?> nextServed;

  private final CommunicatorState communicator;
  private final Matcher matcher;
  private final Incoming transfer;
  private final Function<Incoming, T> reader;

  private volatile boolean waiting = true;
  private @Nullable Throwable failure;
  private boolean withdrawn;
  private volatile boolean receiving;

  ProbingOperation(
      CommunicatorState communicator,
      Matcher matcher,
      Goal goal,
      Incoming transfer,
      Function<Incoming, T> reader,
      int source,
      int tag) {
    super(communicator);
    this.communicator = communicator;
    this.matcher = matcher;
    this.goal = goal;
    this.transfer = transfer;
    this.reader = reader;
    this.source = source;
    this.tag = tag;
    pattern = Patterns.of(source, tag);
  }

  @Override
  public Long pattern() {
    return pattern;
  }

  @Override
  public long sequence() {
    return sequence;
  }

  Arrival arrival() {
    return transfer.arrival;
  }

  /** Begins an operation whose message is in the {@link #arrival} already. */
  void beginMatched() {
    endWait(null);
    begin();
    stepNow();
  }

  /** Says that the message is in the {@link #arrival}, or that probing for it failed. */
  void endWait(@Nullable Throwable cause) {
    failure = cause;
    waiting = false;
  }

  /** Follows {@link #endWait}, inside the gate. */
  void proceed() {
    stepNow();
    if (!isDone()) {
      Emissary.watch(this);
    }
  }

  @Override
  protected void launch() {
    if (waiting) {
      matcher.post(this);
    }
  }

  @Override
  protected void nudge() {
    if (waiting) {
      matcher.tryMatchFor(this);
    }
  }

  @Override
  protected boolean advance() {
    if (withdrawn) {
      throw cancellation();
    }
    if (waiting) {
      return false;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
    if (goal != Goal.RECEIVE) {
      return true;
    }
    receiving = receiving || transfer.tryStartReceiving();
    return receiving && (source == Envelope.PROC_NULL || transfer.arrival.test());
  }

  @Override
  protected void handToEmissary() {
    if (waiting) {
      matcher.watch();
    } else {
      Emissary.watch(this);
    }
  }

  @Override
  public Call call() {
    Call call = transfer.call(communicator, source, tag);
    return waiting ? call : call.endingByItself();
  }

  @Override
  protected @Nullable MpiData filledData() {
    return source == Envelope.PROC_NULL ? null : transfer.content.lentData();
  }

  @Override
  protected boolean isMoving() {
    return receiving;
  }

  @Override
  protected boolean takesMessage() {
    return goal != Goal.PEEK;
  }

  @Override
  protected void withdraw() {
    withdrawn = waiting && matcher.withdraw(this);
  }

  @Override
  protected T result() {
    return reader.apply(transfer);
  }

  @Override
  protected void release() {
    transfer.release();
  }

  @Override
  public String toString() {
    return (goal == Goal.RECEIVE ? "receive from " : "probe for ")
        + Addressing.describe(source, tag);
  }
}
