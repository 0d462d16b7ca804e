package dev.mpirecords.type.memory;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.codec.FixedCodec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link MpiBuffer}. */
public final class Buffer<T> implements MpiBuffer<T> {
  private static final int CACHE_LINE = 64;

  private final FixedCodec<T> type;
  private final MemorySegment segment;
  private final long count;
  private final long extent;
  private final @Nullable Allocation allocation;
  private final boolean owner;

  private Buffer(
      FixedCodec<T> type,
      MemorySegment segment,
      long count,
      @Nullable Allocation allocation,
      boolean owner) {
    this.type = type;
    this.segment = segment;
    this.count = count;
    this.extent = type.shape().extent();
    this.allocation = allocation;
    this.owner = owner;
  }

  public static <T> Buffer<T> of(MpiBuffer<T> buffer) {
    return (Buffer<T>) Objects.requireNonNull(buffer, "buffer");
  }

  @SuppressWarnings("MustBeClosedChecker") // Closing the buffer closes the arena.
  public static <T> Buffer<T> allocate(FixedCodec<T> type, long count) {
    Arena arena = Arena.ofShared();
    MemorySegment segment =
        arena.allocate(Math.multiplyExact(count, type.shape().extent()), CACHE_LINE);
    return new Buffer<>(type, segment, count, new Allocation(arena), true);
  }

  public static <T> Buffer<T> over(FixedCodec<T> type, MemorySegment segment) {
    return new Buffer<>(type, segment, segment.byteSize() / type.shape().extent(), null, false);
  }

  @Override
  public T get(long index) {
    return type.read(segment, Objects.checkIndex(index, count) * extent);
  }

  @Override
  public void set(long index, T value) {
    type.write(value, segment, Objects.checkIndex(index, count) * extent);
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public FixedCodec<T> type() {
    return type;
  }

  @Override
  public Buffer<T> slice(long offset, long count) {
    Objects.checkFromIndexSize(offset, count, this.count);
    return new Buffer<>(
        type, segment.asSlice(offset * extent, count * extent), count, allocation, false);
  }

  @Override
  public void copyTo(MpiBuffer<T> target) {
    target.segment().copyFrom(segment);
  }

  @Override
  public MemorySegment segment() {
    return segment;
  }

  @Override
  public void close() {
    if (owner && allocation != null) {
      allocation.free(this);
    }
  }

  /** Whether MPI can use {@link #address} directly. Other buffers are staged for each call. */
  public boolean isNative() {
    return segment.isNative();
  }

  public long address() {
    return segment.address();
  }

  public long byteSize() {
    return count * extent;
  }

  /** Copies the first {@code bytes} to native memory. */
  public void copyOut(MemorySegment target, long targetOffset, long bytes) {
    MemorySegment.copy(segment, 0, target, targetOffset, bytes);
  }

  /** Overwrites the first {@code bytes} from native memory. */
  public void copyIn(MemorySegment source, long sourceOffset, long bytes) {
    MemorySegment.copy(source, sourceOffset, segment, 0, bytes);
  }

  /** Checks that MPI may use the memory, and refuses {@link #close} until {@link #unpin}. */
  public void pin(boolean forWriting) {
    if (forWriting && segment.isReadOnly()) {
      throw new MpiUsageException(
          "The " + this + " is read-only, so MPI cannot receive into it. Wrap a writable segment.");
    }
    if (!(allocation == null ? segment.scope().isAlive() : allocation.pin())) {
      throw new MpiUsageException(
          "The " + this + " is closed. Close a buffer, or its arena, only after its last use.");
    }
  }

  @SuppressWarnings("ReachabilityFenceUsage") // Callers unpin in a finally block.
  public void unpin() {
    if (allocation != null) {
      allocation.unpin();
    }
    // The collector frees a segment of an automatic arena as soon as it is unreachable.
    Reference.reachabilityFence(segment);
  }

  @Override
  public String toString() {
    return "buffer of " + count + " " + type;
  }
}
