package dev.mpirecords.internal.progress;

/** Work that the emissary drives. */
public interface Pollable {
  enum Progress {
    /** Nothing is left to do, so the emissary forgets this. */
    FINISHED,
    /** Something moved, so the emissary stays awake. */
    MOVING,
    WAITING
  }

  /** Does what can be done at once. It must not block, throw, or run a user's code. */
  Progress poll();
}
