package dev.mpirecords;

import dev.mpirecords.internal.message.ReceivedStatus;
import dev.mpirecords.type.MpiType;

/** Who sent a message, and how large it is. */
public sealed interface Status permits ReceivedStatus {
  /** {@return the sender's rank, or {@link Communicator#PROC_NULL}} */
  int source();

  /** {@return the message's tag} */
  int tag();

  /** {@return the number of elements received; after a probe, which knows no type, of bytes} */
  long count();

  /**
   * {@return the size of the message's data, as MPI counts it} A record's padding counts only in
   * {@link WireMode#BYTES}, and checked mode's header never does.
   */
  long bytes();

  /**
   * Measures the message in elements of a type, as a probe needs before allocating a buffer.
   *
   * @param type a fixed-size type
   * @return the number of elements
   * @throws dev.mpirecords.error.MpiMismatchException if that is not a whole number
   */
  long count(MpiType<?> type);
}
