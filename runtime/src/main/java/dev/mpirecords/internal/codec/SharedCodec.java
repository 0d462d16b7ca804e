package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A record or class whose instances travel once in a value. In their place stands a number. */
public final class SharedCodec<T> extends VariableStructCodec<T> {
  /** How an object in a cycle is made first, and given its fields later. */
  public record InSteps<T>(Supplier<T> makeEmpty, BiFunction<T, Decoder, T> readInto) {}

  private final @Nullable InSteps<T> inSteps;

  public SharedCodec(
      Class<?> javaClass,
      String name,
      Supplier<List<Field>> linker,
      Code<T> generated,
      boolean hasAfterReceive,
      @Nullable InSteps<T> inSteps) {
    super(javaClass, name, linker, generated, hasAfterReceive);
    this.inSteps = inSteps;
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    Output output = (Output) encoder;
    Objects.requireNonNull(output.graphWriter).refer(Require.value(value), this, output);
  }

  @Override
  @SuppressWarnings("unchecked") // The reader has checked the object's type.
  public T readFrom(Decoder decoder) {
    return (T)
        Objects.requireNonNull(((Input) decoder).graphReader).resolve(decoder.getInt(), this);
  }

  @SuppressWarnings("unchecked") // The value came through writeTo.
  void writeFields(Object value, Output output) {
    generated.writeTo((T) value, output);
  }

  T readWhole(Input input) {
    return generated.readFrom(input);
  }

  boolean canMakeEmpty() {
    return inSteps != null;
  }

  T makeEmpty() {
    return Objects.requireNonNull(inSteps).makeEmpty().get();
  }

  @SuppressWarnings("unchecked") // The object came from makeEmpty.
  T readInto(Object empty, Input input) {
    return Objects.requireNonNull(inSteps).readInto().apply((T) empty, input);
  }

  /** A case of two sealed types has a codec in each, with the same fields. */
  @SuppressWarnings("ReferenceEquality") // Types are interned.
  boolean travelsLike(SharedCodec<?> other) {
    return other == this
        || (other.javaClass() == javaClass()
            && Objects.requireNonNull(javaClass()).getTypeParameters().length == 0);
  }

  @Override
  public FixedCodec<T> fixed(String purpose) {
    throw new MpiUsageException(
        purpose
            + " needs a fixed-size type, but "
            + this
            + " is shared, which makes it variable-size. Use a type without shared = true.");
  }

  @Override
  public String variablePath() {
    return " (a shared " + this + ")";
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.composite(path, "shared struct", this);
  }
}
