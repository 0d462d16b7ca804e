package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.JdkStructs;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The built-in classes that are two numbers. One class serves them all, to start up faster. */
public final class TwoPartCodec<T> extends FixedCodec<T> {
  public static final FixedCodec<FloatComplex> FLOAT_COMPLEX =
      new TwoPartCodec<>(FloatComplex.class, Primitive.FLOAT_COMPLEX);
  public static final FixedCodec<DoubleComplex> DOUBLE_COMPLEX =
      new TwoPartCodec<>(DoubleComplex.class, Primitive.DOUBLE_COMPLEX);
  public static final FixedCodec<UUID> ID = new TwoPartCodec<>(UUID.class, JdkStructs.UUID);
  public static final FixedCodec<Instant> INSTANT =
      new TwoPartCodec<>(Instant.class, JdkStructs.INSTANT);
  public static final FixedCodec<Duration> DURATION =
      new TwoPartCodec<>(Duration.class, JdkStructs.DURATION);

  private static final int NANOS_PER_SECOND = 1_000_000_000;

  private final Class<T> javaClass;

  private TwoPartCodec(Class<T> javaClass, Shape shape) {
    super(javaClass, javaClass.getSimpleName(), shape);
    this.javaClass = javaClass;
  }

  public static @Nullable Codec<?> find(Class<?> javaClass) {
    for (Codec<?> type : List.of(FLOAT_COMPLEX, DOUBLE_COMPLEX, ID, INSTANT, DURATION)) {
      if (type.javaClass() == javaClass) {
        return type;
      }
    }
    return null;
  }

  @Override
  @SuppressWarnings("IfChainToSwitch") // A pattern switch takes long to link at start-up.
  public void put(T value, MemorySegment memory, long offset, boolean gapFree) {
    if (value instanceof DoubleComplex number) {
      Memory.putDouble(memory, offset, number.real());
      Memory.putDouble(memory, offset + Double.BYTES, number.imaginary());
    } else if (value instanceof FloatComplex number) {
      Memory.putFloat(memory, offset, number.real());
      Memory.putFloat(memory, offset + Float.BYTES, number.imaginary());
    } else if (value instanceof UUID id) {
      Memory.putLong(memory, offset, id.getMostSignificantBits());
      Memory.putLong(memory, offset + Long.BYTES, id.getLeastSignificantBits());
    } else if (value instanceof Instant instant) {
      Memory.putLong(memory, offset, instant.getEpochSecond());
      Memory.putInt(memory, offset + Long.BYTES, instant.getNano());
    } else {
      Duration duration = (Duration) Require.value(value);
      Memory.putLong(memory, offset, duration.toSeconds());
      Memory.putInt(memory, offset + Long.BYTES, duration.toNanosPart());
    }
  }

  @Override
  public T get(MemorySegment memory, long offset, boolean gapFree) {
    return javaClass.cast(create(memory, offset));
  }

  private Object create(MemorySegment memory, long offset) {
    if (javaClass == DoubleComplex.class) {
      return new DoubleComplex(
          Memory.getDouble(memory, offset), Memory.getDouble(memory, offset + Double.BYTES));
    }
    if (javaClass == FloatComplex.class) {
      return new FloatComplex(
          Memory.getFloat(memory, offset), Memory.getFloat(memory, offset + Float.BYTES));
    }
    long first = Memory.getLong(memory, offset);
    if (javaClass == UUID.class) {
      return new UUID(first, Memory.getLong(memory, offset + Long.BYTES));
    }
    int nanos = Memory.getInt(memory, offset + Long.BYTES);
    if (nanos < 0 || nanos >= NANOS_PER_SECOND) {
      throw new FieldError(
          "holds " + nanos + " nanoseconds. The sender must write 0 to 999,999,999.");
    }
    return javaClass == Instant.class
        ? Instant.ofEpochSecond(first, nanos)
        : Duration.ofSeconds(first, nanos);
  }

  @Override
  public List<Field> fields() {
    if (!(shape() instanceof Struct struct)) {
      return List.of();
    }
    boolean id = javaClass == UUID.class;
    return List.of(
        new Field(
            struct.members().get(0).name(),
            id ? PrimitiveCodecs.UNSIGNED_LONG : PrimitiveCodecs.LONG),
        new Field(
            struct.members().get(1).name(),
            id ? PrimitiveCodecs.UNSIGNED_LONG : PrimitiveCodecs.INT));
  }

  @Override
  public boolean isArithmetic() {
    return shape() instanceof Primitive;
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, toString());
  }
}
