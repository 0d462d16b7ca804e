package dev.mpirecords.type.codec;

import dev.mpirecords.type.memory.Staging;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A list of fixed-size values, which travels as that many elements. */
final class FixedListCodec<E> extends Codec<List<E>> implements Framing<List<E>> {
  private final FixedCodec<E> element;

  FixedListCodec(FixedCodec<E> element) {
    this.element = element;
  }

  @Override
  public Framing<List<E>> framing() {
    return this;
  }

  @Override
  public FixedCodec<E> element() {
    return element;
  }

  @Override
  public Kind kind() {
    return Kind.RUN;
  }

  @Override
  public void store(List<E> values, boolean gapFree, Sink sink) {
    int count = values.size();
    long stride = element.stride(gapFree);
    Staging staging = Staging.acquire(count * stride);
    try {
      for (int i = 0; i < count; i++) {
        if (gapFree) {
          element.pack(values.get(i), staging.memory(), i * stride);
        } else {
          element.write(values.get(i), staging.memory(), i * stride);
        }
      }
    } catch (RuntimeException | Error e) {
      staging.release();
      throw e;
    }
    sink.accept(staging, count);
  }

  @Override
  public List<E> load(MemorySegment memory, long offset, long count, boolean gapFree) {
    long stride = element.stride(gapFree);
    List<E> values = new ArrayList<>(Math.toIntExact(count));
    for (long i = 0; i < count; i++) {
      values.add(element.load(memory, offset + i * stride, 1, gapFree));
    }
    return values;
  }

  @Override
  public String toString() {
    return "List<" + element + ">";
  }
}
