package dev.mpirecords.benchmarks.rank;

import java.lang.management.ManagementFactory;

/** Measures the emissary's CPU time as a percentage of the time since this was made. */
final class EmissaryClock {
  private final long emissary =
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().equals("mpi-emissary"))
          .findAny()
          .orElseThrow()
          .threadId();
  private final long cpuStart = cpuNanos();
  private final long start = System.nanoTime();

  double percent() {
    return 100.0 * (cpuNanos() - cpuStart) / (System.nanoTime() - start);
  }

  private long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(emissary);
  }
}
