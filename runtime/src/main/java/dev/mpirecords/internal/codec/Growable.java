package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.GrowableBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** The one implementation of {@link GrowableBuffer}. */
public final class Growable<T> implements GrowableBuffer<T> {
  private static final long FIRST_BYTES = 1024;

  private final FixedCodec<T> type;
  private Buffer<T> room;
  private long count;

  Growable(FixedCodec<T> type) {
    this.type = type;
    room = Buffer.allocate(type, FIRST_BYTES / Math.max(type.extent(), 1));
  }

  @Override
  public FixedCodec<T> type() {
    return type;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public Buffer<T> buffer() {
    requireOpen();
    return room.slice(0, count);
  }

  @Override
  public T get(long index) {
    requireOpen();
    return room.get(Objects.checkIndex(index, count));
  }

  @Override
  public void set(long index, T value) {
    requireOpen();
    room.set(Objects.checkIndex(index, count), value);
  }

  @Override
  public void add(T value) {
    reserve(count + 1);
    room.set(count, value);
    count++;
  }

  @Override
  public Buffer<T> extend(long more) {
    if (more < 0 || more > Long.MAX_VALUE - count) {
      throw new MpiUsageException(
          "The %s cannot be extended by %s. Give a count from 0 to what fits in memory."
              .formatted(this, more));
    }
    reserve(count + more);
    Buffer<T> added = room.slice(count, more);
    added.segment().fill((byte) 0);
    count += more;
    return added;
  }

  @Override
  public void swapRemove(long index) {
    requireOpen();
    long hole = room.offsetOf(Objects.checkIndex(index, count));
    count--;
    MemorySegment.copy(room.segment(), room.offsetOf(count), room.segment(), hole, type.extent());
  }

  @Override
  public void truncate(long kept) {
    requireOpen();
    Objects.checkFromToIndex(0, kept, count);
    count = kept;
  }

  @Override
  public void clear() {
    truncate(0);
  }

  @Override
  public void reserve(long needed) {
    requireOpen();
    if (needed > room.count()) {
      grow(Math.max(needed, room.count() + room.count() / 2));
    }
  }

  private void grow(long capacity) {
    Buffer<T> larger = Buffer.allocate(type, capacity);
    try {
      buffer().copyTo(larger);
      room.closeOutgrown();
    } catch (RuntimeException inUse) {
      larger.close();
      throw new MpiUsageException(
          "The %s cannot grow while MPI is using its memory. Await its requests and close its persistent ones first, or reserve room before you start them."
              .formatted(this),
          inUse);
    }
    room = larger;
  }

  private void requireOpen() {
    if (!room.segment().scope().isAlive()) {
      throw new MpiUsageException("The " + this + " is closed. Close it only after its last use.");
    }
  }

  @Override
  public void close() {
    room.close();
  }

  @Override
  public String toString() {
    return "growable buffer of " + count + " " + type;
  }
}
