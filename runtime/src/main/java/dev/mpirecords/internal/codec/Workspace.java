package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.memory.ThreadCache;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A position in native memory, and the depth of nesting there. A platform thread keeps one with a
 * small block of its own; anything larger is borrowed from the staging pool.
 */
public abstract class Workspace extends ThreadCache.Entry {
  /** How many variable-size records and classes may lie inside each other. */
  public static final int MAX_DEPTH = 1024;

  static final int OWN_BYTES = 1024;

  private final MemorySegment own;
  private final byte[] text;
  private @Nullable Staging staging;
  private int depth;

  MemorySegment memory;
  long position;
  long limit;

  Workspace(boolean cached) {
    own = cached ? Arena.ofAuto().allocate(OWN_BYTES, Long.BYTES) : MemorySegment.NULL;
    text = new byte[cached ? OWN_BYTES : 0];
    memory = own;
    limit = own.byteSize();
  }

  public final MemorySegment memory() {
    return memory;
  }

  /** Heap space of at least this size, which the next call may reuse. */
  public final byte[] textSpace(int bytes) {
    return bytes <= text.length ? text : new byte[bytes];
  }

  /** Moves to a staging block that starts with the same {@code kept} bytes. */
  final void stage(long bytes, long kept) {
    Staging block = Staging.acquire(bytes);
    MemorySegment.copy(memory, 0, block.memory(), 0, kept);
    if (staging != null) {
      staging.release();
    }
    staging = block;
    memory = block.memory();
    limit = memory.byteSize();
  }

  /** Gives away the staging block. */
  final Staging detach() {
    Staging block = Objects.requireNonNull(staging);
    staging = null;
    return block;
  }

  public final void descend() {
    if (++depth > MAX_DEPTH) {
      throw new FieldError(
          "is nested more than "
              + MAX_DEPTH
              + " deep. If the objects form a cycle, break it with a transient field or an index;"
              + " send a long chain as a list.");
    }
  }

  public final void ascend() {
    depth--;
  }

  public final void release() {
    if (staging != null) {
      detach().release();
    }
    memory = own;
    limit = own.byteSize();
    position = 0;
    depth = 0;
    giveBack();
  }
}
