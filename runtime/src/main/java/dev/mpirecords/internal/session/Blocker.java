package dev.mpirecords.internal.session;

import java.util.List;

/** What a thread waits for. Another thread asks it, perhaps just as the wait ends. */
public interface Blocker {
  /** The wait ends when one of these does. */
  List<Call> calls();

  /** Whether the thread is blocked in a call that all ranks must make. */
  default boolean isCollective() {
    return false;
  }

  /** A blocking collective that is not one of a communicator's verbs. */
  record Together(Call call) implements Blocker {
    @Override
    public List<Call> calls() {
      return List.of(call);
    }

    @Override
    public boolean isCollective() {
      return true;
    }
  }
}
