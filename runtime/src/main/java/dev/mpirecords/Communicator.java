package dev.mpirecords;

import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.internal.session.Channel;

/**
 * A group of ranks that communicate. Each verb has a value form, whose first argument is an {@link
 * dev.mpirecords.type.MpiType}, and a buffer form. Arguments keep MPI's order. Any thread may use a
 * communicator, as far as the {@link ThreadLevel} allows.
 */
public final class Communicator extends ReductionVerbs {
  /** As a source, matches every sender. */
  public static final int ANY_SOURCE = Envelope.ANY_SOURCE;

  /** As a receive's tag, matches every tag. */
  public static final int ANY_TAG = Envelope.ANY_TAG;

  /** The rank of nobody: a send to it does nothing, and a receive from it gets no elements. */
  public static final int PROC_NULL = Envelope.PROC_NULL;

  Communicator(Channel channel) {
    super(channel);
  }

  /** {@return the caller's rank, from 0 to {@code size() - 1}} */
  public int rank() {
    return channel.rank();
  }

  /** {@return the number of ranks} */
  public int size() {
    return channel.size();
  }

  /**
   * Ends the whole job at once, and does not return.
   *
   * @param exitCode what the launcher should exit with
   */
  public void abort(int exitCode) {
    Lifecycle.abort(channel.handle(), exitCode);
  }
}
