package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.memory.ReferenceCount;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The memory behind an allocated buffer and its slices, which is not freed while MPI uses it. */
public final class Allocation {

  private static final Map<MemorySegment.Scope, Allocation> LIVE = new ConcurrentHashMap<>();

  private final Arena arena;
  private final ReferenceCount users = new ReferenceCount();

  /** Whether a growable buffer has left it for a larger one. */
  volatile boolean outgrown;

  /** Takes over a shared arena. */
  public Allocation(Arena arena) {
    this.arena = arena;
    LIVE.put(arena.scope(), this);
  }

  /** The allocation that a segment is part of, if it came from an allocated buffer. */
  static @Nullable Allocation of(MemorySegment segment) {
    return LIVE.get(segment.scope());
  }

  /** Returns false if the memory is gone. */
  boolean pin() {
    return users.retain();
  }

  void unpin() {
    users.release();
  }

  /** Whether a call or a request holds the memory now. */
  public boolean isPinned() {
    return users.isShared();
  }

  /** Lets no more users in, unless there is one now, and returns whether that worked. */
  public boolean retire() {
    return users.releaseIfOnly() <= 1;
  }

  /**
   * Ends all access from Java.
   *
   * @throws IllegalStateException if a native call has been given a segment and not yet returned
   */
  public void closeArena() {
    LIVE.remove(arena.scope());
    arena.close();
  }

  void free(Object buffer) {
    int seen = users.releaseIfOnly();
    if (seen == 1) {
      closeArena();
    } else if (seen > 1) {
      throw new MpiUsageException(
          "The "
              + buffer
              + " cannot be closed: MPI is still using it. Await or cancel its requests, and close its persistent ones, first.");
    }
  }
}
