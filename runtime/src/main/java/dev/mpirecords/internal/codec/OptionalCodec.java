package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.Optional;

/** A flag, then the value if there is one. Java holds it as an {@link Optional} or as nullable. */
@SuppressWarnings("NullAway") // Only the public type says that a value may be null.
public final class OptionalCodec<E> extends Codec<Object> {
  final Codec<E> content;
  private final boolean wrapped;

  public OptionalCodec(Codec<E> content, boolean wrapped) {
    super(
        wrapped ? Optional.class : content.javaClass(),
        wrapped ? "Optional<" + content + ">" : "@Nullable " + content);
    this.content = content;
    this.wrapped = wrapped;
  }

  @Override
  public boolean isNullable() {
    return !wrapped;
  }

  @Override
  @SuppressWarnings("unchecked") // Generated code passes a field of this type.
  public void writeTo(Object field, Encoder encoder) {
    E value = wrapped ? ((Optional<E>) Require.value(field)).orElse(null) : (E) field;
    encoder.putBoolean(value != null);
    if (value != null) {
      content.writeTo(value, encoder);
    }
  }

  @Override
  public Object readFrom(Decoder decoder) {
    E value = decoder.getBoolean() ? content.readFrom(decoder) : null;
    return wrapped ? Optional.ofNullable(value) : value;
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "optional");
    schema.part(path + "?", content);
  }
}
