package dev.mpirecords;

/**
 * Which threads may call MPI. Lower levels have lower latency, but no futures and no non-blocking
 * receives of values. A call that the level forbids throws.
 */
public enum ThreadLevel {
  /** Only the thread that started MPI, which is promised that no other thread runs. */
  SINGLE,
  /** Only the thread that started MPI. */
  FUNNELED,
  /** Any thread, one at a time. */
  SERIALIZED,
  /** Any thread at any time. The default. */
  MULTIPLE
}
