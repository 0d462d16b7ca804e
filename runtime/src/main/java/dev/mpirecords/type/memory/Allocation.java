package dev.mpirecords.type.memory;

import dev.mpirecords.error.MpiUsageException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The memory behind an allocated buffer and its slices, which is not freed while MPI uses it. */
final class Allocation {
  private static final int FREED = -1;

  private static final Map<MemorySegment.Scope, Allocation> LIVE = new ConcurrentHashMap<>();

  private final Arena arena;
  private final AtomicInteger users = new AtomicInteger();

  Allocation(Arena arena) {
    this.arena = arena;
    LIVE.put(arena.scope(), this);
  }

  /** The allocation that a segment is part of, if it came from an allocated buffer. */
  static @Nullable Allocation of(MemorySegment segment) {
    return LIVE.get(segment.scope());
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
      LIVE.remove(arena.scope());
      arena.close();
    } else if (seen != FREED) {
      throw new MpiUsageException(
          "The "
              + buffer
              + " cannot be closed: MPI is still using it. Await or cancel its requests, and close its persistent ones, first.");
    }
  }
}
