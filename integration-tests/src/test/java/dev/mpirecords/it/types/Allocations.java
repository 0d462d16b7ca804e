package dev.mpirecords.it.types;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the bytes that this thread allocates on the heap. */
final class Allocations {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Allocations() {}

  static long of(Runnable work) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    work.run();
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  /** The least that one call allocates, once it has been made many times. */
  static long whenWarm(Runnable work) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 20_000 && least > 0; i++) {
      least = Math.min(least, of(work));
    }
    return least;
  }
}
