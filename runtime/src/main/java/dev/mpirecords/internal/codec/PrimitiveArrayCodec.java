package dev.mpirecords.internal.codec;

import static dev.mpirecords.internal.codec.Workspace.INTS;
import static dev.mpirecords.internal.codec.Workspace.LONGS;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.reflect.Array;

/** An array of primitives of any length. Most are short, and then a loop is faster than a copy. */
final class PrimitiveArrayCodec extends SequenceCodec<Object> {
  private final Scalar scalar;
  private final int size;
  private final int longestLoop;

  PrimitiveArrayCodec(ScalarCodec<?> element) {
    super(new PrimitiveSequence(element));
    scalar = element.scalar();
    size = (int) element.extent();
    longestLoop = size >= Integer.BYTES ? 16 : -1;
  }

  @Override
  public void writeTo(Object array, Encoder encoder) {
    Output output = (Output) encoder;
    int count = Array.getLength(Require.value(array));
    if (count > longestLoop) {
      super.writeTo(array, output);
      return;
    }
    int start = output.append(Integer.BYTES + count * size) + Integer.BYTES;
    byte[] window = output.window();
    INTS.set(window, start - Integer.BYTES, count);
    if (array instanceof double[] values) {
      for (int i = 0; i < values.length; i++) {
        LONGS.set(window, start + i * Double.BYTES, Double.doubleToRawLongBits(values[i]));
      }
    } else if (array instanceof int[] values) {
      for (int i = 0; i < values.length; i++) {
        INTS.set(window, start + i * Integer.BYTES, values[i]);
      }
    } else if (array instanceof float[] values) {
      for (int i = 0; i < values.length; i++) {
        INTS.set(window, start + i * Float.BYTES, Float.floatToRawIntBits(values[i]));
      }
    } else if (array instanceof long[] values) {
      for (int i = 0; i < values.length; i++) {
        LONGS.set(window, start + i * Long.BYTES, values[i]);
      }
    }
  }

  @Override
  public Object readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    int count = input.getCount(size);
    if (count > longestLoop) {
      return read(count, input);
    }
    int start = input.advance(count * size);
    byte[] window = input.window();
    if (scalar == Scalar.DOUBLE) {
      double[] values = new double[count];
      for (int i = 0; i < values.length; i++) {
        values[i] = Double.longBitsToDouble((long) LONGS.get(window, start + i * Double.BYTES));
      }
      return values;
    }
    if (scalar == Scalar.INT) {
      int[] values = new int[count];
      for (int i = 0; i < values.length; i++) {
        values[i] = (int) INTS.get(window, start + i * Integer.BYTES);
      }
      return values;
    }
    if (scalar == Scalar.FLOAT) {
      float[] values = new float[count];
      for (int i = 0; i < values.length; i++) {
        values[i] = Float.intBitsToFloat((int) INTS.get(window, start + i * Float.BYTES));
      }
      return values;
    }
    long[] values = new long[count];
    for (int i = 0; i < values.length; i++) {
      values[i] = (long) LONGS.get(window, start + i * Long.BYTES);
    }
    return values;
  }
}
