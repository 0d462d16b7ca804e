package dev.mpirecords.type.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The unused staging blocks of one size. */
final class StagingShelf {
  private final long blockSize;

  /** Serves the usual case of one loan at a time without a lock. */
  private final AtomicReference<@Nullable Staging> front = new AtomicReference<>();

  private final Deque<Staging> others = new ArrayDeque<>();

  StagingShelf(long blockSize) {
    this.blockSize = blockSize;
  }

  Staging take() {
    Staging block = front.getAndSet(null);
    return block != null ? block : takeOther();
  }

  private Staging takeOther() {
    synchronized (others) {
      if (!others.isEmpty()) {
        return others.pop();
      }
    }
    Staging block = new Staging(this, blockSize);
    StagingPool.allocated(blockSize);
    return block;
  }

  void put(Staging block) {
    if (!front.compareAndSet(null, block)) {
      synchronized (others) {
        others.push(block);
      }
    }
  }

  /** Frees the blocks that nobody has borrowed since the last sweep. */
  void sweep() {
    List<Staging> blocks = new ArrayList<>();
    Staging first = front.getAndSet(null);
    if (first != null) {
      blocks.add(first);
    }
    synchronized (others) {
      blocks.addAll(others);
      others.clear();
    }
    for (Staging block : blocks) {
      if (block.idle) {
        block.free();
      } else {
        block.idle = true;
        put(block);
      }
    }
  }
}
