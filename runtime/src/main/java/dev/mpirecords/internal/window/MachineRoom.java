package dev.mpirecords.internal.window;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.ffi.call.HostCalls;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Refuses a window that this machine cannot hold: {@code Quirk.WINDOW_OUTGROWS_SHARED_MEMORY}. */
final class MachineRoom {
  private static final File SHARED_MEMORY = new File("/dev/shm");
  private static final long MEMORY = memoryAndSwap();

  /** For the library's own tables. */
  private static final long SPARE_BYTES = 1 << 20;

  private MachineRoom() {}

  /** Takes the bytes of all the window's ranks on this machine. Call it inside the gate. */
  static void require(long bytes, int ranks) {
    boolean inSharedMemory = ranks > 1 || Quirk.LONE_WINDOW_IS_SHARED.applies();
    if (inSharedMemory && SHARED_MEMORY.isDirectory()) {
      // Open MPI insists on 5% more than it takes.
      long needed = bytes + bytes / 16 + SPARE_BYTES;
      long room = SHARED_MEMORY.getUsableSpace();
      if (needed > room) {
        throw new MpiSetupException(
            "The ranks on %s need %,d bytes in /dev/shm, which has room for %,d. Ask for fewer elements, or enlarge it, as Docker's --shm-size does."
                .formatted(HostCalls.processorName(), needed, room));
      }
    }
    if (bytes > MEMORY) {
      throw new MpiSetupException(
          "The ranks on %s need %,d bytes, but it has %,d of memory and swap. Ask for fewer elements."
              .formatted(HostCalls.processorName(), bytes, MEMORY));
    }
  }

  private static long memoryAndSwap() {
    try {
      return Files.readAllLines(Path.of("/proc/meminfo")).stream()
          .filter(line -> line.startsWith("MemTotal:") || line.startsWith("SwapTotal:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException notLinux) {
      return Long.MAX_VALUE;
    }
  }
}
