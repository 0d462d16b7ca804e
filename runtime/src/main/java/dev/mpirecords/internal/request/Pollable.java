package dev.mpirecords.internal.request;

import org.jspecify.annotations.Nullable;

/** Work that the emissary drives. It is its own list node, so watching it needs no heap. */
public abstract class Pollable {
  /** What one poll found. */
  public enum Progress {
    /** Nothing is left to do, so the emissary forgets this. */
    FINISHED,
    /** Something moved, so the emissary stays awake. */
    MOVING,
    /** Other ranks may be waiting for a poll, with no sign of it here, so the naps stay short. */
    SERVING,
    WAITING
  }

  @Nullable Pollable nextWatched;
  boolean listed;

  /** Whether somebody has asked the emissary to watch this since its last poll began. */
  volatile boolean wanted;

  /**
   * Does what can be done at once. It must not block or run a user's code, and may be called again
   * after it has run out of memory.
   */
  public abstract Progress poll();
}
