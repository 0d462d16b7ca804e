package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;

/** An array of fixed-size objects. */
final class ArraySequence<E> extends ObjectSequence<E, E[]> {
  private final Class<?> component;

  ArraySequence(FixedCodec<E> element, Class<?> component) {
    super(element, component.arrayType(), element + "[]");
    this.component = component;
  }

  @Override
  public int length(E[] values) {
    return values.length;
  }

  @Override
  public void put(E[] values, int count, MemorySegment memory, long offset, boolean gapFree) {
    loops(count, gapFree).putArray(values, count, memory, offset);
  }

  @Override
  @SuppressWarnings("unchecked") // The component is the class of E.
  public E[] get(int count, MemorySegment memory, long offset, boolean gapFree) {
    E[] values = (E[]) Array.newInstance(component, count);
    fill(values, count, memory, offset, gapFree);
    return values;
  }

  @Override
  public void fill(E[] target, int count, MemorySegment memory, long offset, boolean gapFree) {
    loops(count, gapFree).fillArray(target, count, memory, offset);
  }
}
