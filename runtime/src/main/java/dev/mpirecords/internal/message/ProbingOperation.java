package dev.mpirecords.internal.message;

import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.RequestCalls;
import dev.mpirecords.internal.progress.Emissary;
import dev.mpirecords.internal.progress.Operation;
import dev.mpirecords.internal.session.Channel;
import java.util.function.Function;

/** A receive or a probe that waits in a {@link Matcher} for its message. */
final class ProbingOperation<T> extends Operation<T> {
  /** How far the operation goes with its message. */
  enum Goal {
    PEEK,
    MATCH,
    RECEIVE
  }

  final Goal goal;
  final int source;
  final int tag;

  /** The place in posting order. The matcher owns it. */
  long sequence;

  private final Matcher matcher;
  private final Transfer transfer;
  private final Function<Transfer, T> reader;

  private volatile boolean found;
  private boolean receiving;
  private long request;

  ProbingOperation(
      Channel channel,
      Matcher matcher,
      Goal goal,
      Transfer transfer,
      Function<Transfer, T> reader,
      int source,
      int tag) {
    super(channel);
    this.matcher = matcher;
    this.goal = goal;
    this.transfer = transfer;
    this.reader = reader;
    this.source = source;
    this.tag = tag;
  }

  /** Takes the message that is this operation's, inside the gate. */
  void accept(Envelope envelope) {
    react(
        () -> {
          transfer.envelope.copyFrom(envelope);
          found = true;
          if (goal == Goal.RECEIVE) {
            startReceiving();
          }
        });
    // At lower thread levels only a waiting caller gets here, and it polls by itself.
    if (!isDone() && Gate.allowsAnyThread()) {
      Emissary.watch(this);
    }
  }

  /** Ends the operation because probing for it failed. */
  void fail(RuntimeException cause) {
    react(
        () -> {
          throw cause;
        });
  }

  private void startReceiving() {
    transfer.makeRoom();
    if (source != Envelope.PROC_NULL) {
      request = transfer.startReceivingMatched();
      receiving = true;
    }
  }

  @Override
  protected void nudge() {
    if (!found) {
      matcher.tryMatchFor(this);
    }
  }

  @Override
  protected boolean advance() {
    return found && (!receiving || RequestCalls.test(request));
  }

  @Override
  protected void handToEmissary() {
    matcher.watch();
  }

  @Override
  protected boolean isMoving() {
    return found;
  }

  @Override
  protected boolean takesMessage() {
    return goal != Goal.PEEK;
  }

  @Override
  protected boolean withdraw() {
    return !found && matcher.withdraw(this);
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
