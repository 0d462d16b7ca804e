package dev.mpirecords.internal.codec;

import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Pair;
import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import dev.mpirecords.type.spi.Members;
import dev.mpirecords.type.spi.StructCode;
import java.lang.foreign.MemorySegment;

/** What the processor would write for {@link Pair}, had it been built before the runtime. */
@SuppressWarnings("NullAway.Init") // The runtime calls describe first.
public final class PairCode<A, B> extends StructCode<Pair<A, B>> {
  private final MpiType<A> firstType;
  private final MpiType<B> secondType;
  private Code<A> first;
  private Code<B> second;

  public PairCode(MpiType<A> firstType, MpiType<B> secondType) {
    super(VERSION, Pair.class, false);
    this.firstType = firstType;
    this.secondType = secondType;
  }

  public MpiType<Pair<A, B>> type() {
    return genericType(firstType, secondType);
  }

  @Override
  protected void describe(Members members) {
    first = members.add("first", firstType);
    second = members.add("second", secondType);
  }

  @Override
  public void put(Pair<A, B> value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "first";
    try {
      first.put(value.first(), memory, offset, gapFree);
      field = "second";
      second.put(value.second(), memory, offset + offsetOf(1, gapFree), gapFree);
    } catch (RuntimeException e) {
      throw failed(e, field);
    }
  }

  @Override
  public Pair<A, B> get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "first";
    try {
      A firstValue = first.get(memory, offset, gapFree);
      field = "second";
      return new Pair<>(firstValue, second.get(memory, offset + offsetOf(1, gapFree), gapFree));
    } catch (RuntimeException e) {
      throw failed(e, field);
    }
  }

  @Override
  public void writeTo(Pair<A, B> value, Encoder encoder) {
    requireValue(value);
    String field = "first";
    try {
      first.writeTo(value.first(), encoder);
      field = "second";
      second.writeTo(value.second(), encoder);
    } catch (RuntimeException e) {
      throw failed(e, field);
    }
  }

  @Override
  public Pair<A, B> readFrom(Decoder decoder) {
    String field = "first";
    try {
      A firstValue = first.readFrom(decoder);
      field = "second";
      return new Pair<>(firstValue, second.readFrom(decoder));
    } catch (RuntimeException e) {
      throw failed(e, field);
    }
  }
}
