package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Appends to an encoding. The newest bytes are in the window, and those before it in a staging
 * block. Borrow one, and release it in a finally block.
 */
public final class Output extends Workspace implements Encoder {
  private static final ThreadCache<Output> CACHE = new ThreadCache<>(Output::new);
  private static final int FIRST_WINDOW = 256;
  private static final int LARGEST_COPIED = 1024;
  private static final int IN_PLACE = -1;

  /** An encoding up to this size becomes an array with one copy. A thread keeps the window. */
  private static final int ARRAY_WINDOW = 1 << 20;

  private byte[] window = new byte[FIRST_WINDOW];
  private int used;
  private int limit;
  private int largestWindow;

  private @Nullable Staging staging;
  private long staged;
  private long expectedBytes;
  private int pending;

  /** Null unless the value may hold shared objects. */
  @Nullable GraphWriter graphWriter;

  private Output() {}

  /** For a result that will be {@link #detach}ed, and may well have this size. */
  static Output forMessage(long expectedBytes) {
    return borrow(MESSAGE_WINDOW, expectedBytes);
  }

  /** For a result that {@link #toArray} will give. */
  static Output forArray() {
    return borrow(ARRAY_WINDOW, 0);
  }

  private static Output borrow(int largestWindow, long expectedBytes) {
    Output output = Thread.currentThread().isVirtual() ? new Output() : CACHE.borrow();
    output.largestWindow = largestWindow;
    output.limit = Math.min(output.window.length, largestWindow);
    output.expectedBytes = expectedBytes;
    return output;
  }

  /** The number of bytes written so far. */
  long size() {
    return staged + used;
  }

  /** Makes room for at most {@link #MESSAGE_WINDOW} bytes, and gives their index in the window. */
  int append(int bytes) {
    if (bytes > limit - used) {
      makeRoom(bytes);
    }
    int at = used;
    used = at + bytes;
    return at;
  }

  /** Call it after {@link #append}, which may replace the window. */
  byte[] window() {
    return window;
  }

  /**
   * Makes room for any number of bytes in native memory, and gives their offset in {@link
   * #reserved}. Fill them, and then call {@link #commit}.
   */
  public long reserve(long bytes) {
    // Taking a staging block costs more than copying a small part.
    if (staging == null && bytes <= LARGEST_COPIED) {
      pending = (int) bytes;
      return 0;
    }
    pending = IN_PLACE;
    flush(bytes);
    return staged - bytes;
  }

  public MemorySegment reserved() {
    return pending == IN_PLACE ? Objects.requireNonNull(staging).memory() : scratch(pending);
  }

  public void commit() {
    if (pending != IN_PLACE) {
      int at = append(pending);
      MemorySegment.copy(scratch(pending), ValueLayout.JAVA_BYTE, 0, window, at, pending);
    }
  }

  private void makeRoom(int bytes) {
    if (bytes > largestWindow - used) {
      flush(0);
    }
    if (bytes > limit - used) {
      limit = Math.min(Math.max(used + bytes, 2 * limit), largestWindow);
      window = Arrays.copyOf(window, limit);
    }
  }

  /** Moves the window's bytes to the staging block, and leaves a gap after them. */
  private Staging flush(long gap) {
    long end = Math.addExact(size(), gap);
    if (staging == null) {
      staging = Staging.acquire(Math.max(end, expectedBytes));
    } else if (end > staging.memory().byteSize()) {
      watchIfDeep(end);
      staging = staging.grow(Math.max(end, 2 * staging.memory().byteSize()), staged);
    }
    MemorySegment.copy(window, 0, staging.memory(), ValueLayout.JAVA_BYTE, staged, used);
    staged = end;
    used = 0;
    return staging;
  }

  /** Overwrites the int that was put when {@link #size} was {@code position}. */
  void setInt(long position, int value) {
    if (position >= staged) {
      INTS.set(window, (int) (position - staged), value);
    } else {
      Objects.requireNonNull(staging).memory().set(ValueLayout.JAVA_INT_UNALIGNED, position, value);
    }
  }

  /** Drops what has been written, and writes these bytes instead. */
  void replaceWith(byte[] bytes) {
    staged = 0;
    used = 0;
    long offset = reserve(bytes.length);
    MemorySegment.copy(bytes, 0, reserved(), ValueLayout.JAVA_BYTE, offset, bytes.length);
    commit();
  }

  /** Gives away a staging block that starts with the whole encoding. */
  Staging detach() {
    expectedBytes = 0;
    Staging block = flush(0);
    staging = null;
    return block;
  }

  byte[] toArray() {
    return staging == null
        ? Arrays.copyOf(window, used)
        : flush(0).memory().asSlice(0, staged).toArray(ValueLayout.JAVA_BYTE);
  }

  @Override
  void release() {
    if (staging != null) {
      staging.release();
      staging = null;
    }
    staged = 0;
    used = 0;
    super.release();
  }

  @Override
  public void putBoolean(boolean value) {
    putByte(value ? (byte) 1 : (byte) 0);
  }

  @Override
  public void putByte(byte value) {
    int at = append(Byte.BYTES);
    window[at] = value;
  }

  @Override
  public void putShort(short value) {
    int at = append(Short.BYTES);
    SHORTS.set(window, at, value);
  }

  @Override
  public void putChar(char value) {
    putShort((short) value);
  }

  @Override
  public void putInt(int value) {
    int at = append(Integer.BYTES);
    INTS.set(window, at, value);
  }

  @Override
  public void putLong(long value) {
    int at = append(Long.BYTES);
    LONGS.set(window, at, value);
  }

  @Override
  public void putFloat(float value) {
    putInt(Float.floatToRawIntBits(value));
  }

  @Override
  public void putDouble(double value) {
    putLong(Double.doubleToRawLongBits(value));
  }
}
