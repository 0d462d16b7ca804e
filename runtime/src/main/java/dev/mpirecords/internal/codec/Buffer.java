package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link MpiBuffer}. */
public final class Buffer<T> implements MpiBuffer<T> {
  private static final int CACHE_LINE = 64;

  /** Nothing in the JDK's API says what kind of arena a scope belongs to. */
  private static final Class<?> SHARED_SCOPE = Arena.ofShared().scope().getClass();

  private final FixedCodec<T> type;
  private final MemorySegment segment;
  private final long count;
  private final long extent;
  private final @Nullable Allocation allocation;
  private final boolean owner;
  private final @Nullable Scalar scalar;

  /** The elements, if they are a heap array that no segment can show. */
  private final @Nullable HeapBooleans booleans;

  private Buffer(
      FixedCodec<T> type,
      MemorySegment segment,
      long count,
      @Nullable Allocation allocation,
      boolean owner,
      @Nullable HeapBooleans booleans) {
    this.type = type;
    this.segment = segment;
    this.count = count;
    this.extent = type.shape().extent();
    this.allocation = allocation;
    this.owner = owner;
    this.scalar = type instanceof ScalarCodec<T> primitive ? primitive.scalar() : null;
    this.booleans = booleans;
  }

  public static <T> Buffer<T> of(MpiBuffer<T> buffer) {
    return (Buffer<T>) Objects.requireNonNull(buffer, "buffer");
  }

  @SuppressWarnings("MustBeClosedChecker") // Closing the buffer closes the arena.
  public static <T> Buffer<T> allocate(FixedCodec<T> type, long count) {
    long extent = type.shape().extent();
    if (count < 0 || count > Long.MAX_VALUE / 2 / Math.max(extent, 1)) {
      throw new MpiUsageException(
          "A buffer cannot have "
              + count
              + " elements of "
              + type
              + ". Give a count from 0 to what fits in memory.");
    }
    Arena arena = Arena.ofShared();
    MemorySegment segment = arena.allocate(count * extent, CACHE_LINE);
    UnclosedBuffers.note(segment);
    return new Buffer<>(type, segment, count, new Allocation(arena), true, null);
  }

  public static <T> Buffer<T> over(FixedCodec<T> type, MemorySegment segment) {
    long extent = type.shape().extent();
    if (extent == 0 || segment.byteSize() % extent != 0) {
      throw new MpiUsageException(
          "A segment of "
              + segment.byteSize()
              + " bytes is not a whole number of "
              + type
              + ", which takes "
              + extent
              + " bytes each. Wrap a slice of the right size.");
    }
    return new Buffer<>(
        type, segment, segment.byteSize() / extent, Allocation.of(segment), false, null);
  }

  /** A buffer in part of an allocation that somebody else frees, such as a window. */
  public static <T> Buffer<T> within(FixedCodec<T> type, MemorySegment segment, long count) {
    return new Buffer<>(type, segment, count, Allocation.of(segment), false, null);
  }

  public static Buffer<Boolean> over(boolean[] array) {
    return new Buffer<>(
        PrimitiveCodecs.BOOLEAN,
        HeapBooleans.NO_SEGMENT,
        array.length,
        null,
        false,
        new HeapBooleans(array, 0));
  }

  /** Whether this lies in native memory that the runtime has allocated. */
  public boolean isOurs() {
    return allocation != null;
  }

  /** The offset of an element, which must exist. */
  public long offsetOf(long index) {
    return Objects.checkIndex(index, count) * extent;
  }

  @Override
  @SuppressWarnings("unchecked") // T is Boolean if there are booleans.
  public T get(long index) {
    long offset = offsetOf(index);
    requireOpen();
    return booleans == null ? type.read(segment, offset) : (T) booleans.get(offset);
  }

  @Override
  public void set(long index, T value) {
    long offset = offsetOf(index);
    requireWritable();
    requireOpen();
    if (booleans != null) {
      booleans.set(offset, value);
    } else if (scalar != null) {
      type.write(value, segment, offset);
    } else {
      type.replace(value, segment, offset, type);
    }
  }

  @Override
  public boolean getBoolean(long index) {
    check(Scalar.BOOLEAN, index, false);
    return (Boolean) get(index);
  }

  @Override
  @SuppressWarnings("unchecked") // T is Boolean, whose boxes are constants.
  public void setBoolean(long index, boolean value) {
    check(Scalar.BOOLEAN, index, true);
    set(index, (T) Boolean.valueOf(value));
  }

  @Override
  public byte getByte(long index) {
    return segment.getAtIndex(ValueLayout.JAVA_BYTE, check(Scalar.BYTE, index, false));
  }

  @Override
  public void setByte(long index, byte value) {
    segment.setAtIndex(ValueLayout.JAVA_BYTE, check(Scalar.BYTE, index, true), value);
  }

  @Override
  public short getShort(long index) {
    return segment.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, check(Scalar.SHORT, index, false));
  }

  @Override
  public void setShort(long index, short value) {
    segment.setAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, check(Scalar.SHORT, index, true), value);
  }

  @Override
  public char getChar(long index) {
    return segment.getAtIndex(ValueLayout.JAVA_CHAR_UNALIGNED, check(Scalar.CHAR, index, false));
  }

  @Override
  public void setChar(long index, char value) {
    segment.setAtIndex(ValueLayout.JAVA_CHAR_UNALIGNED, check(Scalar.CHAR, index, true), value);
  }

  @Override
  public int getInt(long index) {
    return segment.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, check(Scalar.INT, index, false));
  }

  @Override
  public void setInt(long index, int value) {
    segment.setAtIndex(ValueLayout.JAVA_INT_UNALIGNED, check(Scalar.INT, index, true), value);
  }

  @Override
  public long getLong(long index) {
    return segment.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, check(Scalar.LONG, index, false));
  }

  @Override
  public void setLong(long index, long value) {
    segment.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, check(Scalar.LONG, index, true), value);
  }

  @Override
  public float getFloat(long index) {
    return segment.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, check(Scalar.FLOAT, index, false));
  }

  @Override
  public void setFloat(long index, float value) {
    segment.setAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, check(Scalar.FLOAT, index, true), value);
  }

  @Override
  public double getDouble(long index) {
    return segment.getAtIndex(
        ValueLayout.JAVA_DOUBLE_UNALIGNED, check(Scalar.DOUBLE, index, false));
  }

  @Override
  public void setDouble(long index, double value) {
    segment.setAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, check(Scalar.DOUBLE, index, true), value);
  }

  /** Returns the index, if it is that of a primitive of this kind which may be used now. */
  private long check(Scalar wanted, long index, boolean forWriting) {
    if (scalar != wanted) {
      throw holdsNo(wanted);
    }
    if (forWriting) {
      requireWritable();
    }
    requireOpen();
    return Objects.checkIndex(index, count);
  }

  private MpiUsageException holdsNo(Scalar wanted) {
    return new MpiUsageException(
        "The %s holds no %s. Use get and set, or the methods of its own primitive."
            .formatted(this, wanted.arrayClass.componentType()));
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
    return booleans == null
        ? new Buffer<>(
            type, segment.asSlice(offset * extent, count * extent), count, allocation, false, null)
        : new Buffer<>(type, segment, count, null, false, booleans.from(offset));
  }

  @Override
  public void copyTo(MpiBuffer<T> target) {
    Buffer<T> to = of(target);
    to.requireType(type, "copyTo");
    to.requireWritable();
    requireOpen();
    if (to.count < count) {
      throw new MpiUsageException(
          "The " + this + " does not fit into a " + to + ". Copy a slice, or use a larger target.");
    }
    if (booleans == null) {
      to.copyIn(segment, 0, byteSize());
    } else if (to.booleans == null) {
      copyOut(to.segment, 0, count);
    } else {
      booleans.copyTo(to.booleans, count);
    }
  }

  /** Checks that this buffer is open and holds that type, which generics alone do not ensure. */
  @SuppressWarnings("ReferenceEquality") // Types made by map are distinct but may be alike.
  public void requireType(MpiType<?> expected, String purpose) {
    if (type != expected && !type.schema().equals(Codec.of(expected).schema())) {
      throw new MpiUsageException(
          purpose
              + " needs a buffer of "
              + expected
              + ", but was given a "
              + this
              + ". Use the same MpiType for both.");
    }
    requireOpen();
  }

  public void requireOpen() {
    if (!segment.scope().isAlive()) {
      throw closed();
    }
    if (!segment.isAccessibleBy(Thread.currentThread())) {
      throw new MpiUsageException(
          "The " + this + " wraps memory that is confined to another thread. Use a shared arena.");
    }
  }

  private MpiUsageException closed() {
    if (allocation != null && allocation.outgrown) {
      return new MpiUsageException(
          "The %s is no longer valid, because its growable buffer has grown since. Call buffer() again."
              .formatted(this));
    }
    return new MpiUsageException(
        "The "
            + this
            + " is closed. Close a buffer or its arena, or free its window, only after its last use.");
  }

  public void requireWritable() {
    if (segment.isReadOnly()) {
      throw new MpiUsageException(
          "The "
              + this
              + " is read-only, so nothing can be written or received into it."
              + " Wrap a writable segment.");
    }
  }

  @Override
  public MemorySegment segment() {
    if (booleans != null) {
      throw new MpiUsageException(
          "A buffer over a boolean[] has no memory segment. Use MpiType.BOOLEAN.allocate.");
    }
    return segment;
  }

  /** False for a buffer over a {@code boolean[]}, whose {@link #segment} throws. */
  public boolean hasSegment() {
    return booleans == null;
  }

  /** Whether the two buffers share any memory. */
  public boolean overlaps(Buffer<?> other) {
    if (booleans != null || other.booleans != null) {
      return booleans != null
          && other.booleans != null
          && booleans.overlaps(count, other.booleans, other.count);
    }
    return segment.asOverlappingSlice(other.segment).isPresent();
  }

  @Override
  public void close() {
    if (owner && allocation != null) {
      allocation.free(this);
    }
  }

  void closeOutgrown() {
    close();
    Objects.requireNonNull(allocation).outgrown = true;
  }

  /** Whether MPI can use {@link #address} directly. Other buffers are staged for each call. */
  public boolean isNative() {
    return segment.isNative();
  }

  /** Whether another thread can free the memory at any time, without asking us. */
  public boolean isInUsersSharedArena() {
    return allocation == null && segment.scope().getClass().equals(SHARED_SCOPE);
  }

  /**
   * The segment as MPI sees it, which any thread may use: a request on confined memory can end on
   * another thread than its owner.
   */
  @SuppressWarnings("restricted")
  public MemorySegment unconfined() {
    if (segment.isAccessibleBy(Thread.currentThread())) {
      return segment;
    }
    if (!segment.scope().isAlive()) {
      throw closed();
    }
    return MemorySegment.ofAddress(segment.address()).reinterpret(segment.byteSize());
  }

  public long address() {
    return segment.address();
  }

  public long byteSize() {
    return count * extent;
  }

  /** Copies the first {@code bytes} to native memory. */
  public void copyOut(MemorySegment target, long targetOffset, long bytes) {
    if (booleans == null) {
      MemorySegment.copy(unconfined(), 0, target, targetOffset, bytes);
    } else {
      booleans.copyOut(target, targetOffset, bytes);
    }
  }

  /** Overwrites the first {@code bytes} from native memory. */
  public void copyIn(MemorySegment source, long sourceOffset, long bytes) {
    if (booleans == null) {
      MemorySegment.copy(source, sourceOffset, unconfined(), 0, bytes);
    } else {
      booleans.copyIn(source, sourceOffset, bytes);
    }
  }

  /** Checks that MPI may use the memory, and refuses {@link #close} until {@link #unpin}. */
  public void pin(boolean forWriting) {
    if (forWriting) {
      requireWritable();
    }
    if (!(allocation == null ? segment.scope().isAlive() : allocation.pin())) {
      throw closed();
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
