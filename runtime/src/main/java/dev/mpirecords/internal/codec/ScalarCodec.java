package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;

/** A boxed primitive. */
public final class ScalarCodec<T> extends FixedCodec<T> {
  private final Scalar scalar;
  private final Primitive primitive;

  ScalarCodec(Scalar scalar, Primitive primitive, String name) {
    super(scalar.box, name, primitive);
    this.scalar = scalar;
    this.primitive = primitive;
  }

  Scalar scalar() {
    return scalar;
  }

  @Override
  public void put(T value, MemorySegment memory, long offset, boolean gapFree) {
    scalar.put(Require.value(value), memory, offset);
  }

  @Override
  @SuppressWarnings("unchecked") // T is the scalar's box.
  public T get(MemorySegment memory, long offset, boolean gapFree) {
    return (T) scalar.get(memory, offset);
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    scalar.writeTo(Require.value(value), encoder);
  }

  @Override
  @SuppressWarnings("unchecked") // T is the scalar's box.
  public T readFrom(Decoder decoder) {
    return (T) scalar.readFrom(decoder);
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, scalar == Scalar.CHAR ? "char16" : Schema.nameOf(primitive));
  }
}
