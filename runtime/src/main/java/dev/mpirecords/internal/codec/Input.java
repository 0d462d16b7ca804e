package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reads an encoding, never past its end. Borrow one, and release it in a finally block. */
public final class Input extends Workspace implements Decoder {
  private static final ThreadCache<Input> CACHE = new ThreadCache<>(() -> new Input(true));

  private long credit;

  private Input(boolean cached) {
    super(cached);
  }

  static Input borrow() {
    return Thread.currentThread().isVirtual() ? new Input(false) : CACHE.borrow();
  }

  void open(MemorySegment source, long offset, long bytes) {
    memory = source;
    position = offset;
    limit = offset + bytes;
    credit = bytes;
  }

  /** Reads from a native copy, because code that meets both kinds of segment gets slower. */
  void open(byte[] bytes) {
    if (bytes.length > limit) {
      stage(bytes.length, 0);
    }
    MemorySegment.copy(bytes, 0, memory, ValueLayout.JAVA_BYTE, 0, bytes.length);
    limit = bytes.length;
    credit = limit;
  }

  long remaining() {
    return limit - position;
  }

  /** Passes over bytes, and gives their offset in {@link #memory}. */
  public long take(long bytes) {
    if (bytes > remaining()) {
      throw cutShort(bytes);
    }
    position += bytes;
    return position - bytes;
  }

  private FieldError cutShort(long bytes) {
    return FieldError.damaged("needs " + bytes + " bytes, but only " + remaining() + " are left");
  }

  /**
   * How much room to make for elements that are yet to be read. Nested counts may each claim all
   * the bytes that are left, so together they are believed for only one element a byte.
   */
  int roomFor(int count) {
    int room = (int) Math.min(count, credit);
    credit -= room;
    return room;
  }

  /** Reads a number of elements, and checks that the bytes that are left can hold them. */
  public int getCount(long leastBytesEach) {
    int count = getInt();
    if (count < 0 || (double) count * leastBytesEach > remaining()) {
      throw FieldError.damaged(
          "claims " + count + " elements, but only " + remaining() + " bytes are left");
    }
    return count;
  }

  @Override
  public boolean getBoolean() {
    return Memory.getBoolean(memory, take(1));
  }

  @Override
  public byte getByte() {
    return Memory.getByte(memory, take(1));
  }

  @Override
  public short getShort() {
    return Memory.getShort(memory, take(2));
  }

  @Override
  public char getChar() {
    return Memory.getChar(memory, take(2));
  }

  @Override
  public int getInt() {
    return Memory.getInt(memory, take(4));
  }

  @Override
  public long getLong() {
    return Memory.getLong(memory, take(8));
  }

  @Override
  public float getFloat() {
    return Memory.getFloat(memory, take(4));
  }

  @Override
  public double getDouble() {
    return Memory.getDouble(memory, take(8));
  }
}
