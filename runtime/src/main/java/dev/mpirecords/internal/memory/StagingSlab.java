package dev.mpirecords.internal.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Staging blocks that are allocated and freed together. An automatic arena would count against the
 * JVM's limit on direct memory, which belongs to the program. Closing a shared one stops every
 * thread, so small blocks do not get one each.
 */
final class StagingSlab {
  private static final long LEAST_BYTES = 64 << 10;
  private static final int CACHE_LINE = 64;

  private final Arena arena;

  final MemorySegment memory;
  final int blocks;

  /** How many of the blocks the current sweep would free. */
  int unwanted;

  @SuppressWarnings("MustBeClosedChecker") // The sweep closes the arena.
  StagingSlab(long blockBytes) {
    blocks = (int) Math.ceilDiv(LEAST_BYTES, blockBytes);
    arena = Arena.ofShared();
    memory = arena.allocate(blocks * blockBytes, CACHE_LINE);
    StagingPool.count(memory.byteSize());
  }

  /** Does nothing the second time. */
  void free() {
    if (arena.scope().isAlive()) {
      arena.close();
      StagingPool.count(-memory.byteSize());
    }
  }
}
