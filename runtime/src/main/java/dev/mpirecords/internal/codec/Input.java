package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.spi.Decoder;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * Reads an encoding, never past its end. An array is its own window, and a message is copied into
 * one piece by piece. Borrow one, and release it in a finally block.
 */
public final class Input extends Workspace implements Decoder {
  private static final ThreadCache<Input> CACHE = new ThreadCache<>(Input::new);
  private static final byte[] EMPTY = {};

  private byte[] ownWindow = EMPTY;
  private byte[] window = EMPTY;
  private int position;
  private int limit;

  /** What follows the window lies in the message, from {@link #next} to {@link #end}. */
  private MemorySegment message = MemorySegment.NULL;

  private long next;
  private long end;
  private long credit;

  /** Null unless the value may hold shared objects, or ones with {@code @AfterReceive}. */
  @Nullable GraphReader graphReader;

  private Input() {}

  static Input borrow() {
    return Thread.currentThread().isVirtual() ? new Input() : CACHE.borrow();
  }

  void open(MemorySegment source, long offset, long bytes) {
    if (ownWindow.length < Math.min(bytes, MESSAGE_WINDOW)) {
      ownWindow = new byte[(int) Math.min(2 * bytes, MESSAGE_WINDOW)];
    }
    window = ownWindow;
    message = source;
    next = offset;
    end = offset + bytes;
    credit = bytes;
    refill(0);
  }

  void open(byte[] bytes) {
    window = bytes;
    limit = bytes.length;
    credit = limit;
  }

  @Override
  void release() {
    window = EMPTY;
    message = MemorySegment.NULL;
    next = 0;
    end = 0;
    position = 0;
    limit = 0;
    super.release();
  }

  long remaining() {
    return end - next + (limit - position);
  }

  /** Passes over at most {@link #MESSAGE_WINDOW} bytes, and gives their index in the window. */
  int advance(int bytes) {
    if (bytes > limit - position) {
      refill(bytes);
    }
    int at = position;
    position = at + bytes;
    return at;
  }

  /** Passes over the next int only if it is this one. */
  boolean skip(int marker) {
    boolean found = getInt() == marker;
    position -= found ? 0 : Integer.BYTES;
    return found;
  }

  byte[] window() {
    return window;
  }

  private void refill(int needed) {
    dropWindow(needed);
    limit = (int) Math.min(end - next, window.length);
    MemorySegment.copy(message, ValueLayout.JAVA_BYTE, next, window, 0, limit);
    next += limit;
  }

  /** Goes back to the message, at the first byte that has not been read. */
  private void dropWindow(long needed) {
    if (needed > remaining()) {
      throw FieldError.damaged("needs " + needed + " bytes, but only " + remaining() + " are left");
    }
    next -= limit - position;
    position = 0;
    limit = 0;
  }

  /** Passes over any number of bytes, and gives their offset in {@link #taken}, which is native. */
  @SuppressWarnings("ReferenceEquality") // The question is whose array it is.
  public long take(long bytes) {
    if (bytes > limit - position) {
      dropWindow(bytes);
      next += bytes;
      return next - bytes;
    }
    int at = position;
    position = at + (int) bytes;
    if (window == ownWindow) {
      return next - limit + at;
    }
    message = scratch(bytes);
    MemorySegment.copy(window, at, message, ValueLayout.JAVA_BYTE, 0, (int) bytes);
    return 0;
  }

  /** Call it after {@link #take}. It is good until the next read. */
  public MemorySegment taken() {
    return message;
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
      throw tooMany(count);
    }
    return count;
  }

  private FieldError tooMany(int count) {
    return FieldError.damaged(
        "claims " + count + " elements, but only " + remaining() + " bytes are left");
  }

  @Override
  public boolean getBoolean() {
    return Require.bool(getByte());
  }

  @Override
  public byte getByte() {
    int at = advance(Byte.BYTES);
    return window[at];
  }

  @Override
  public short getShort() {
    int at = advance(Short.BYTES);
    return (short) SHORTS.get(window, at);
  }

  @Override
  public char getChar() {
    return (char) getShort();
  }

  @Override
  public int getInt() {
    int at = advance(Integer.BYTES);
    return (int) INTS.get(window, at);
  }

  @Override
  public long getLong() {
    int at = advance(Long.BYTES);
    return (long) LONGS.get(window, at);
  }

  @Override
  public float getFloat() {
    return Float.intBitsToFloat(getInt());
  }

  @Override
  public double getDouble() {
    return Double.longBitsToDouble(getLong());
  }
}
