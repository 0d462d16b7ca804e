package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Member;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A class that travels as a fixed-size stand-in. */
public final class MappedFixedCodec<S, T> extends FixedCodec<T> {
  private final FixedCodec<S> standIn;
  private final Conversion<S, T> conversion;

  MappedFixedCodec(FixedCodec<S> standIn, Conversion<S, T> conversion) {
    super(conversion.javaClass(), standIn.toString(), standIn.shape());
    this.standIn = standIn;
    this.conversion = conversion;
  }

  public FixedCodec<S> standIn() {
    return standIn;
  }

  @Override
  public void put(T value, MemorySegment memory, long offset, boolean gapFree) {
    standIn.put(conversion.standInFor(value), memory, offset, gapFree);
  }

  @Override
  public T get(MemorySegment memory, long offset, boolean gapFree) {
    return conversion.valueOf(standIn.get(memory, offset, gapFree));
  }

  @Override
  public Member asMember(String name) {
    return standIn.asMember(name);
  }

  @Override
  public FixedCodec<?> blockElement() {
    return asMember("").dimensions().isEmpty() ? this : standIn.blockElement();
  }

  @Override
  public List<Field> fields() {
    return standIn.fields();
  }

  @Override
  public boolean isArithmetic() {
    return standIn.isArithmetic();
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.part(path, standIn);
  }
}
