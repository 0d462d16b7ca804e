package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.reflect.Array;

/** An array of primitives of any length. Most are short, so it makes no virtual call. */
final class PrimitiveArrayCodec extends SequenceCodec<Object> {
  private final Scalar scalar;
  private final long size;

  PrimitiveArrayCodec(ScalarCodec<?> element) {
    super(new PrimitiveSequence(element));
    scalar = element.scalar();
    size = element.extent();
  }

  @Override
  public void writeTo(Object array, Encoder encoder) {
    Output output = (Output) encoder;
    int count = Array.getLength(Require.value(array));
    output.putInt(count);
    long offset = output.reserve(count * size);
    scalar.putArray(array, count, output.memory(), offset);
  }

  @Override
  public Object readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    int count = input.getCount(size);
    Object array = scalar.newArray(count);
    scalar.fillArray(array, count, input.memory(), input.take(count * size));
    return array;
  }
}
