package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;

/** An array of primitives, which moves by bulk copy. */
final class PrimitiveSequence extends ElementSequence<Object> {
  private final Scalar scalar;

  PrimitiveSequence(ScalarCodec<?> element) {
    super(element, element.scalar().arrayClass, element + "[]");
    scalar = element.scalar();
  }

  @Override
  public int length(Object values) {
    return Array.getLength(values);
  }

  @Override
  public void put(Object values, int count, MemorySegment memory, long offset, boolean gapFree) {
    scalar.putArray(values, count, memory, offset);
  }

  @Override
  public Object get(int count, MemorySegment memory, long offset, boolean gapFree) {
    Object values = scalar.newArray(count);
    scalar.fillArray(values, count, memory, offset);
    return values;
  }

  @Override
  public boolean isMutable() {
    return true;
  }

  @Override
  public void fill(Object target, int count, MemorySegment memory, long offset, boolean gapFree) {
    scalar.fillArray(target, count, memory, offset);
  }
}
