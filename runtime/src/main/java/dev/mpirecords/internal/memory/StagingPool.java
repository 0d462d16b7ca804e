package dev.mpirecords.internal.memory;

import dev.mpirecords.error.MpiUsageException;

/** Sorts staging blocks by size, and gives back to the system what large messages left behind. */
public final class StagingPool {
  private static final int SMALLEST_BITS = 9;
  private static final int LARGEST_BITS = 48;

  /** Four sizes for each doubling waste at most a quarter of a block. */
  private static final int STEP_BITS = 2;

  private static final int STEPS = 1 << STEP_BITS;

  /** A program that stays below this never starts the sweeping timer. */
  private static final long KEPT_BYTES = 8 << 20;

  private static final Chore SWEEP = new Chore(4, StagingPool::sweep);

  private static final StagingShelf[] SHELVES =
      new StagingShelf[(LARGEST_BITS - SMALLEST_BITS) * STEPS];

  private static long heldBytes;

  static {
    for (int i = 0; i < SHELVES.length; i++) {
      SHELVES[i] =
          new StagingShelf((STEPS + i % STEPS + 1L) << (i / STEPS + SMALLEST_BITS - STEP_BITS));
    }
  }

  private StagingPool() {}

  static StagingShelf shelfFor(long bytes) {
    if (bytes < 0 || bytes > 1L << LARGEST_BITS) {
      throw new MpiUsageException(
          "A message of more than 256 TiB cannot be staged. Send it in parts.");
    }
    long last = Math.max(bytes - 1, 1L << SMALLEST_BITS);
    int bits = Long.SIZE - 1 - Long.numberOfLeadingZeros(last);
    int step = (int) (last >> (bits - STEP_BITS)) - STEPS;
    return SHELVES[(bits - SMALLEST_BITS) * STEPS + step];
  }

  /** The size of all blocks, borrowed or not. */
  public static synchronized long heldBytes() {
    return heldBytes;
  }

  static synchronized void count(long moreBytes) {
    heldBytes += moreBytes;
  }

  static synchronized void scheduleSweep() {
    if (heldBytes > KEPT_BYTES) {
      SWEEP.schedule();
    }
  }

  /** Makes room for a block of another size. */
  static void freeUnused() {
    for (StagingShelf shelf : SHELVES) {
      shelf.sweep(true);
    }
  }

  private static void sweep() {
    for (StagingShelf shelf : SHELVES) {
      shelf.sweep(false);
    }
    scheduleSweep();
  }
}
