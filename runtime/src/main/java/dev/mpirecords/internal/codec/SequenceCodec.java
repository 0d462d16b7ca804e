package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** A list or array of fixed-size values, which travels as that many elements. */
class SequenceCodec<C> extends Codec<C> implements Framing<C> {
  private final ElementSequence<C> sequence;
  private final FixedCodec<?> element;

  SequenceCodec(ElementSequence<C> sequence) {
    super(sequence.javaClass, sequence.name);
    this.sequence = sequence;
    element = sequence.element;
  }

  @Override
  public Framing<C> framing() {
    return this;
  }

  @Override
  public FixedCodec<?> element() {
    return element;
  }

  @Override
  public Kind kind() {
    return Kind.SEQUENCE;
  }

  @Override
  public void store(C given, boolean gapFree, Sink sink) {
    Staging staging = null;
    int count;
    try {
      C values = sequence.snapshot(Require.value(given));
      count = sequence.length(values);
      staging = Staging.acquire(Math.multiplyExact(element.stride(gapFree), count));
      sequence.put(values, count, staging.memory(), 0, gapFree);
    } catch (RuntimeException | Error e) {
      if (staging != null) {
        staging.release();
      }
      throw FieldError.report(FieldError.inField(e, ""), this);
    }
    sink.accept(staging, count);
  }

  @Override
  public C load(MemorySegment memory, long offset, long count, boolean gapFree) {
    if (count > ElementSequence.MAX_LENGTH) {
      throw new MpiValueException(
          "A " + this + " cannot hold " + count + " elements. Receive them into a buffer.");
    }
    try {
      return sequence.get((int) count, memory, offset, gapFree);
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
  }

  @Override
  public long capacityOf(C target) {
    if (!sequence.isMutable()) {
      throw cannotLoadInto();
    }
    return sequence.length(Objects.requireNonNull(target, "target"));
  }

  @Override
  public void loadInto(C target, MemorySegment memory, long offset, long count, boolean gapFree) {
    long capacity = capacityOf(target);
    if (count > capacity) {
      throw ElementSequence.tooMany(count, capacity, this);
    }
    try {
      sequence.fill(target, (int) count, memory, offset, gapFree);
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
  }

  @Override
  public void writeTo(C given, Encoder encoder) {
    Output output = (Output) encoder;
    C values = sequence.snapshot(Require.value(given));
    int count = sequence.length(values);
    output.putInt(count);
    long offset = output.reserve(Math.multiplyExact(element.stride(true), count));
    sequence.put(values, count, output.reserved(), offset, true);
    output.commit();
  }

  @Override
  public C readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    return read(input.getCount(element.stride(true)), input);
  }

  final C read(int count, Input input) {
    long offset = input.take(count * element.stride(true));
    return sequence.get(count, input.taken(), offset, true);
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "list");
    schema.part(path + "[]", element);
  }
}
