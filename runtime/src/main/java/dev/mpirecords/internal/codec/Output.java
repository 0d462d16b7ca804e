package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.spi.Encoder;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Appends to native memory that grows as needed. Borrow one, and release it in a finally block. */
public final class Output extends Workspace implements Encoder {
  private static final ThreadCache<Output> CACHE = new ThreadCache<>(() -> new Output(true));

  private Output(boolean cached) {
    super(cached);
  }

  public static Output borrow() {
    return Thread.currentThread().isVirtual() ? new Output(false) : CACHE.borrow();
  }

  /** Makes room, and gives its offset. This may change {@link #memory}. */
  public long reserve(long bytes) {
    long start = position;
    position = start + bytes;
    if (position > limit) {
      grow(start);
    }
    return start;
  }

  /** Drops what has been written, and writes these bytes instead. */
  void replaceWith(byte[] bytes) {
    position = 0;
    long offset = reserve(bytes.length);
    MemorySegment.copy(bytes, 0, memory, ValueLayout.JAVA_BYTE, offset, bytes.length);
  }

  private void grow(long kept) {
    stage(Math.max(position, 2 * limit), kept);
  }

  @Override
  public void putBoolean(boolean value) {
    long offset = reserve(1);
    Memory.putBoolean(memory, offset, value);
  }

  @Override
  public void putByte(byte value) {
    long offset = reserve(1);
    Memory.putByte(memory, offset, value);
  }

  @Override
  public void putShort(short value) {
    long offset = reserve(2);
    Memory.putShort(memory, offset, value);
  }

  @Override
  public void putChar(char value) {
    long offset = reserve(2);
    Memory.putChar(memory, offset, value);
  }

  @Override
  public void putInt(int value) {
    long offset = reserve(4);
    Memory.putInt(memory, offset, value);
  }

  @Override
  public void putLong(long value) {
    long offset = reserve(8);
    Memory.putLong(memory, offset, value);
  }

  @Override
  public void putFloat(float value) {
    long offset = reserve(4);
    Memory.putFloat(memory, offset, value);
  }

  @Override
  public void putDouble(double value) {
    long offset = reserve(8);
    Memory.putDouble(memory, offset, value);
  }
}
