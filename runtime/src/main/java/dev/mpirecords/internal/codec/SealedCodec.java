package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The number of a case, then its value. Only the declared cases can ever be made. */
public final class SealedCodec<T> extends LinkedCodec<T> {
  private volatile @Nullable IdentityHashMap<Class<?>, Integer> numbers;

  public SealedCodec(Class<?> javaClass, String name, Supplier<List<Field>> linker) {
    super(javaClass, name, linker);
  }

  private int numberOf(Object value) {
    IdentityHashMap<Class<?>, Integer> known = numbers;
    if (known == null) {
      known = new IdentityHashMap<>();
      for (int i = 0; i < fields().size(); i++) {
        known.put(fields().get(i).type().javaClass(), i);
      }
      numbers = known;
    }
    Integer number =
        known.get(
            value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
    if (number == null) {
      throw new FieldError(
          "is a "
              + value.getClass().getName()
              + ", which is not one of the cases that "
              + this
              + " was compiled with. Make it a permitted case, and recompile "
              + this
              + ".");
    }
    return number;
  }

  @SuppressWarnings("unchecked") // Each case is a subtype of T, and is only given its own values.
  private Codec<T> typeOfCase(int number) {
    return (Codec<T>) fields().get(number).type();
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    int number = numberOf(Require.value(value));
    encoder.putInt(number);
    try {
      typeOfCase(number).writeTo(value, encoder);
    } catch (RuntimeException e) {
      throw FieldError.inField(e, fields().get(number).name());
    }
  }

  @Override
  public T readFrom(Decoder decoder) {
    int number = decoder.getInt();
    if (number < 0 || number >= fields().size()) {
      throw FieldError.damaged("holds " + number + ", which is no case of " + this);
    }
    try {
      return typeOfCase(number).readFrom(decoder);
    } catch (RuntimeException e) {
      throw FieldError.inField(e, fields().get(number).name());
    }
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.composite(path, "sealed", this);
  }
}
