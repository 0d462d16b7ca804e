package dev.mpirecords.internal.window;

/**
 * Where one rank's elements and locks lie in its memory. All sizes and offsets are rounded to cache
 * lines, which also avoids {@code Quirk.ODD_WINDOWS_ARE_MISPLACED}.
 *
 * @param start the offset of the first element, which is aligned
 */
record Part(long count, long extent, long start) {
  static final int ALIGNMENT = 64;

  /** Elements that are a multiple of this apart share a lock. */
  private static final int MOST_LOCKS = 1024;

  static long roundUp(long bytes) {
    return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  long offsetOf(long index) {
    return start + index * extent;
  }

  /** The lock of the ops that Java computes in MPI's place. */
  long arithmeticLock() {
    return start + roundUp(count * extent);
  }

  long lockOf(long index) {
    return arithmeticLock() + Integer.BYTES * (1 + index % MOST_LOCKS);
  }

  /** The bytes from {@link #start} to the end of the locks. */
  long bytes() {
    return roundUp(count * extent) + roundUp(Integer.BYTES * (1 + Math.min(count, MOST_LOCKS)));
  }

  /** What to ask MPI for, wherever the start turns out to be. */
  long allocatedBytes() {
    return ALIGNMENT + bytes();
  }
}
