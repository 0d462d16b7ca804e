package dev.mpirecords.internal.check;

import dev.mpirecords.internal.session.CommunicatorState;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * A communicator's checks that have no verdict yet. They get it in the order of their calls, so all
 * ranks learn at the same call that their non-blocking collectives have fallen out of step.
 */
final class PendingChecks {
  private final CommunicatorState communicator;
  private final Queue<CollectiveCheck> queue = new ArrayDeque<>();
  private volatile boolean inStep = true;

  private PendingChecks(CommunicatorState communicator) {
    this.communicator = communicator;
  }

  static PendingChecks of(CommunicatorState communicator) {
    return communicator.part(PendingChecks.class, PendingChecks::new);
  }

  synchronized void add(CollectiveCheck check) {
    queue.add(check);
  }

  /** Polls them, inside the gate, and returns whether none is left. It starts no MPI call. */
  synchronized boolean advance() {
    while (!queue.isEmpty() && queue.element().poll()) {
      queue.remove();
    }
    return queue.isEmpty();
  }

  boolean isInStep() {
    return inStep;
  }

  void fallOutOfStep() {
    if (inStep) {
      inStep = false;
      communicator.fallOutOfStep();
    }
  }
}
