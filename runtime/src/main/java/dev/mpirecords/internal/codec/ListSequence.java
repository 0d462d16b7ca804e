package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A list of fixed-size values, which arrives as an {@link ArrayList}. */
final class ListSequence<E> extends ObjectSequence<E, List<E>> {
  ListSequence(FixedCodec<E> element) {
    super(element, List.class, "List<" + element + ">");
  }

  @Override
  public List<E> snapshot(List<E> values) {
    return Changes.snapshot(values);
  }

  @Override
  public int length(List<E> values) {
    return values.size();
  }

  @Override
  public void put(List<E> values, int count, MemorySegment memory, long offset, boolean gapFree) {
    loops(count, gapFree).putList(values, count, memory, offset);
    Changes.requireSize(values, count);
  }

  @Override
  public List<E> get(int count, MemorySegment memory, long offset, boolean gapFree) {
    return loops(count, gapFree).getList(count, memory, offset);
  }

  @Override
  public void fill(List<E> target, int count, MemorySegment memory, long offset, boolean gapFree) {
    loops(count, gapFree).fillList(target, count, memory, offset);
  }
}
