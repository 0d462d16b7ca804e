package dev.mpirecords.type.memory;

import dev.mpirecords.error.MpiUsageException;
import java.lang.foreign.Arena;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory behind an allocated buffer and its slices, which is not freed while MPI uses it. */
final class Allocation {
  private static final int FREED = -1;

  private final Arena arena;
  private final AtomicInteger users = new AtomicInteger();

  Allocation(Arena arena) {
    this.arena = arena;
  }

  /** Returns false if the memory is gone. */
  boolean pin() {
    for (int seen = users.get(); seen != FREED; seen = users.get()) {
      if (users.compareAndSet(seen, seen + 1)) {
        return true;
      }
    }
    return false;
  }

  void unpin() {
    users.decrementAndGet();
  }

  void free(Object buffer) {
    int seen = users.compareAndExchange(0, FREED);
    if (seen == 0) {
      arena.close();
    } else if (seen != FREED) {
      throw new MpiUsageException(
          "The "
              + buffer
              + " cannot be closed: MPI is still using it. Await or cancel its requests, and close its persistent ones, first.");
    }
  }
}
