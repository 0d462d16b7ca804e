package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.memory.ThreadCache;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Room for one field or element. A platform thread keeps a little, which needs no pool. */
final class Scratch extends ThreadCache.Entry implements AutoCloseable {
  private static final int OWN_BYTES = 1024;
  private static final ThreadCache<Scratch> CACHE = new ThreadCache<>(Scratch::create);

  private final MemorySegment own;
  private final byte[] array;
  private @Nullable Staging staging;

  private Scratch(int bytes) {
    own = bytes == 0 ? MemorySegment.NULL : Arena.ofAuto().allocate(bytes, Long.BYTES);
    array = new byte[bytes];
  }

  static Scratch create() {
    return new Scratch(Thread.currentThread().isVirtual() ? 0 : OWN_BYTES);
  }

  static Scratch borrow() {
    return Thread.currentThread().isVirtual() ? create() : CACHE.borrow();
  }

  /** Native memory of at least this size, which the next call may reuse or give away. */
  MemorySegment memory(long bytes) {
    if (bytes <= own.byteSize()) {
      return own;
    }
    if (staging == null) {
      staging = Staging.acquire(bytes);
    } else if (bytes > staging.memory().byteSize()) {
      staging = staging.grow(bytes, 0);
    }
    return staging.memory();
  }

  byte[] array(int bytes) {
    return bytes <= array.length ? array : new byte[bytes];
  }

  @Override
  public void close() {
    if (staging != null) {
      staging.release();
      staging = null;
    }
    giveBack();
  }
}
