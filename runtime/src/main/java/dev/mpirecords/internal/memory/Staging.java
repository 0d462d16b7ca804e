package dev.mpirecords.internal.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * A block of native memory on loan from a pool, which holds whatever its last user left. Any thread
 * may release it, exactly once. Once the pool is warm, a loan allocates nothing.
 */
public final class Staging {
  private final StagingShelf shelf;
  private final MemorySegment memory;

  final StagingSlab slab;

  /** The next unused block on the shelf. */
  @Nullable Staging next;

  /** Whether the block has lain on its shelf since the last sweep. */
  boolean idle;

  Staging(StagingShelf shelf, StagingSlab slab, MemorySegment memory) {
    this.shelf = shelf;
    this.slab = slab;
    this.memory = memory;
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

  /** Zeroes at least the first bytes. A slice to fill would allocate. */
  public void clear(long bytes) {
    clear(memory, bytes);
  }

  /** The same for other aligned memory, whose size is a multiple of 8. */
  public static void clear(MemorySegment memory, long bytes) {
    for (long at = 0; at < bytes; at += Long.BYTES) {
      memory.set(ValueLayout.JAVA_LONG, at, 0);
    }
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
}
