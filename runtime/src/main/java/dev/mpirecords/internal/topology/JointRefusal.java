package dev.mpirecords.internal.topology;

import dev.mpirecords.internal.check.CollectiveCheck;
import dev.mpirecords.internal.collective.ValueCollective;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiType;
import org.jspecify.annotations.Nullable;

/** Ends a collective on every rank, once all know that some have refused their input. */
final class JointRefusal {
  private JointRefusal() {}

  /**
   * Returns what this rank should throw. It is collective.
   *
   * @param culprit the lowest rank that refused, which tells the others why
   * @param own this rank's refusal, if it has one
   */
  static RuntimeException of(
      CommunicatorState communicator, String verb, int culprit, @Nullable RuntimeException own) {
    String reason =
        ValueCollective.broadcast(MpiType.STRING, String.valueOf(own))
            .rootedAt(culprit)
            .run(communicator, verb);
    return own != null
        ? own
        : CollectiveCheck.refusedElsewhere(verb, communicator.rank(), culprit, reason);
  }
}
