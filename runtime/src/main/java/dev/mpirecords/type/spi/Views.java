package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FieldError;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.Require;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** What generated views call. A path names the field in errors. */
public final class Views {
  private Views() {}

  /** {@return the memory of a buffer, which must be open and hold elements of this type} */
  public static <T> MemorySegment memoryOf(MpiBuffer<T> buffer, MpiType<T> type) {
    Buffer<T> elements = Buffer.of(buffer);
    elements.requireType(type, "A view");
    return elements.segment();
  }

  /** {@return the offset of an element, which must exist} */
  public static long offsetOf(MpiBuffer<?> buffer, long index) {
    return Buffer.of(buffer).offsetOf(index);
  }

  /** {@return an index into an array field, which must be in bounds} */
  public static long index(int index, int length) {
    return Objects.checkIndex(index, length);
  }

  /** Reads a C {@code bool}, and refuses any byte but 0 and 1. */
  public static boolean getBoolean(MemorySegment memory, long offset, String path) {
    return toBoolean(Memory.getByte(memory, offset), path);
  }

  /** {@return a C {@code bool}, after refusing any byte but 0 and 1} */
  public static boolean toBoolean(byte stored, String path) {
    try {
      return Require.bool(stored);
    } catch (FieldError e) {
      throw FieldError.report(e, path);
    }
  }

  /** Reads a field as a new object. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The processor has checked V.
  public static <V> V get(
      MpiType<?> struct, int member, MemorySegment memory, long offset, String path) {
    if (!memory.scope().isAlive()) {
      throw new IllegalStateException(
          "The buffer under this view of " + path + " is closed, or has grown since.");
    }
    try {
      return (V) typeOf(struct, member).get(memory, offset, false);
    } catch (RuntimeException e) {
      throw FieldError.report(e, path);
    }
  }

  /** Writes a field, or nothing if the value is bad. */
  public static void set(
      MpiType<?> struct, int member, Object value, MemorySegment memory, long offset, String path) {
    typeOf(struct, member).replace(value, memory, offset, path);
  }

  @SuppressWarnings("unchecked") // It is only given values of that field.
  private static FixedCodec<Object> typeOf(MpiType<?> struct, int member) {
    return (FixedCodec<Object>) Codec.of(struct).fields().get(member).type();
  }
}
