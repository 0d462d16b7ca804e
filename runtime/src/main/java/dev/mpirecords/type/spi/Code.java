package dev.mpirecords.type.spi;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the values of one type. A fixed-size type has all of these methods, and a
 * variable-size one only {@link #writeTo} and {@link #readFrom}.
 *
 * @param <T> the Java type
 */
@SuppressWarnings("exports")
public abstract class Code<T> {
  /** For subclasses. */
  protected Code() {}

  /** Writes a value in the type's own layout, or in the same with no padding. */
  public void put(T value, MemorySegment memory, long offset, boolean gapFree) {
    throw missing();
  }

  /** Reads a new value. */
  public T get(MemorySegment memory, long offset, boolean gapFree) {
    throw missing();
  }

  /** Reads into the target and returns it if it can change, and otherwise reads a new value. */
  public T fill(@Nullable T target, MemorySegment memory, long offset, boolean gapFree) {
    return get(memory, offset, gapFree);
  }

  /** Appends a value to an encoding. */
  public void writeTo(T value, Encoder encoder) {
    throw missing();
  }

  /** Reads the next value of an encoding. */
  public T readFrom(Decoder decoder) {
    throw missing();
  }

  private UnsupportedOperationException missing() {
    return new UnsupportedOperationException(this + " does not travel in this form.");
  }
}
