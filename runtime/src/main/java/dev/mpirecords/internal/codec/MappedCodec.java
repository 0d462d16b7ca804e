package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;

/** A class that travels exactly as its variable-size stand-in does. */
final class MappedCodec<S, T> extends Codec<T> implements Framing<T> {
  private final Codec<S> standIn;
  private final Conversion<S, T> conversion;

  MappedCodec(Codec<S> standIn, Conversion<S, T> conversion) {
    super(conversion.javaClass(), standIn.toString());
    this.standIn = standIn;
    this.conversion = conversion;
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    standIn.writeTo(conversion.standInFor(value), encoder);
  }

  @Override
  public T readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    return input.graphReader == null
        ? conversion.valueOf(standIn.readFrom(input))
        : Unfinished.convert(this, standIn, conversion, input.graphReader, input);
  }

  @Override
  public Framing<T> framing() {
    return this;
  }

  @Override
  public FixedCodec<?> element() {
    return standIn.framing().element();
  }

  @Override
  public Kind kind() {
    return standIn.framing().kind();
  }

  @Override
  public void store(T value, boolean gapFree, Sink sink) {
    S converted;
    try {
      converted = conversion.standInFor(value);
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
    standIn.framing().store(converted, gapFree, sink);
  }

  @Override
  public T load(MemorySegment memory, long offset, long count, boolean gapFree) {
    try {
      return conversion.valueOf(standIn.framing().load(memory, offset, count, gapFree));
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
  }

  @Override
  public long capacityOf(T target) {
    throw cannotLoadInto();
  }

  @Override
  public void loadInto(T target, MemorySegment memory, long offset, long count, boolean gapFree) {
    throw cannotLoadInto();
  }

  @Override
  public String variablePath() {
    return standIn.variablePath();
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.part(path, standIn);
  }
}
