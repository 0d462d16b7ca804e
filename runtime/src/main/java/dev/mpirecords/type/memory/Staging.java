package dev.mpirecords.type.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A block of native memory on loan from a pool, which holds whatever its last user left. Any thread
 * may release it, exactly once. Once the pool is warm, a loan allocates nothing.
 */
public final class Staging {
  /** Closing a shared arena stops every thread, so smaller blocks are left to the collector. */
  private static final long CLOSED_FROM = 256 << 10;

  private static final int CACHE_LINE = 64;

  private final StagingShelf shelf;
  private final Arena arena;
  private final MemorySegment memory;

  /** Whether the block has lain on its shelf since the last sweep. */
  boolean idle;

  @SuppressWarnings("MustBeClosedChecker") // The sweep closes the arena.
  Staging(StagingShelf shelf, long bytes) {
    this.shelf = shelf;
    arena = bytes < CLOSED_FROM ? Arena.ofAuto() : Arena.ofShared();
    memory = arena.allocate(bytes, CACHE_LINE);
  }

  /** Borrows a block of at least this size. */
  public static Staging acquire(long bytes) {
    return StagingPool.shelfFor(bytes).take();
  }

  public MemorySegment memory() {
    return memory;
  }

  public long address() {
    return memory.address();
  }

  /** Trades this block for one of at least {@code bytes} that starts with the same {@code kept}. */
  public Staging grow(long bytes, long kept) {
    Staging larger = acquire(bytes);
    MemorySegment.copy(memory, 0, larger.memory, 0, kept);
    release();
    return larger;
  }

  public void release() {
    idle = false;
    shelf.put(this);
  }

  void free() {
    if (memory.byteSize() >= CLOSED_FROM) {
      arena.close();
    }
    StagingPool.freed(memory.byteSize());
  }
}
