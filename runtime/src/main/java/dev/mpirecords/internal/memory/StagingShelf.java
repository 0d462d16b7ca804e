package dev.mpirecords.internal.memory;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The unused staging blocks of one size. */
final class StagingShelf {
  private final long blockSize;

  /** Serves the usual case of one loan at a time without a lock. */
  private final AtomicReference<@Nullable Staging> front = new AtomicReference<>();

  /** The others, linked through themselves, so that giving one back cannot fail. */
  private @Nullable Staging top;

  StagingShelf(long blockSize) {
    this.blockSize = blockSize;
  }

  Staging take() {
    Staging block = front.getAndSet(null);
    return block != null ? block : takeOther();
  }

  private Staging takeOther() {
    Staging block = pop();
    if (block != null) {
      return block;
    }
    try {
      return stock();
    } catch (OutOfMemoryError _) {
      StagingPool.freeUnused();
      return stock();
    }
  }

  /** Adds a slab, and keeps one of its blocks for the caller. */
  private Staging stock() {
    StagingSlab slab = new StagingSlab(blockSize);
    Staging[] blocks;
    try {
      blocks = new Staging[slab.blocks];
      for (int i = 0; i < blocks.length; i++) {
        blocks[i] = new Staging(this, slab, slab.memory.asSlice(i * blockSize, blockSize));
      }
      StagingPool.scheduleSweep();
    } catch (OutOfMemoryError e) {
      slab.free();
      throw e;
    }
    for (int i = blocks.length - 1; i > 0; i--) {
      push(blocks[i]);
    }
    return blocks[0];
  }

  void put(Staging block) {
    if (!front.compareAndSet(null, block)) {
      push(block);
    }
  }

  private synchronized void push(Staging block) {
    block.next = top;
    top = block;
  }

  private synchronized @Nullable Staging pop() {
    Staging block = top;
    if (block != null) {
      top = block.next;
      block.next = null;
    }
    return block;
  }

  /**
   * Frees the slabs that nobody has borrowed from since the last sweep.
   *
   * @param pressed whether to free every slab that is unused now
   */
  synchronized void sweep(boolean pressed) {
    Staging first = front.getAndSet(null);
    if (first != null) {
      push(first);
    }
    for (Staging block = top; block != null; block = block.next) {
      block.slab.unwanted = 0;
    }
    for (Staging block = top; block != null; block = block.next) {
      block.slab.unwanted += pressed || block.idle ? 1 : 0;
      block.idle = true;
    }
    // The order stays, so that later loans keep to the same few slabs.
    Staging kept = null;
    for (Staging block = top; block != null; block = block.next) {
      if (block.slab.unwanted < block.slab.blocks) {
        kept = block;
        continue;
      }
      if (kept == null) {
        top = block.next;
      } else {
        kept.next = block.next;
      }
      block.slab.free();
    }
  }
}
