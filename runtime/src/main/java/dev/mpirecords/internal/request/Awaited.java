package dev.mpirecords.internal.request;

import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import java.util.List;

/** A wait for the first of some requests. */
final class Awaited implements Blocker {
  private final List<? extends Operation<?>> operations;
  private final boolean timed;

  Awaited(List<? extends Operation<?>> operations, boolean timed) {
    this.operations = operations;
    this.timed = timed;
  }

  @Override
  public List<Call> calls() {
    return operations.stream()
        .map(operation -> timed ? operation.call().endingByItself() : operation.awaited())
        .toList();
  }
}
