package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The loops over objects of one fixed-size type in one layout. */
interface Loops<E> {
  record Plan(Code<?> code, long stride, boolean gapFree, ElementHandles handles) {}

  /** Loops whose machine code all types share. */
  static <E> Loops<E> shared(FixedCodec<E> element, boolean gapFree) {
    return new ElementLoops<>(
        new Plan(element.code(), element.stride(gapFree), gapFree, ElementHandles.OF_CODE));
  }

  /** Loops for this type alone. With {@code flat}, a record's fields are written into them. */
  @SuppressWarnings("unchecked") // The copy is given the code of E.
  static <E> Loops<E> copied(FixedCodec<E> element, boolean gapFree, boolean flat) {
    ElementHandles handles = flat ? FlatRecord.of(element, gapFree) : ElementHandles.OF_CODE;
    return (Loops<E>)
        LoopCopier.copy(
            ElementLoops.class,
            new Plan(element.code(), element.stride(gapFree), gapFree, handles));
  }

  void putList(List<E> values, int count, MemorySegment memory, long offset);

  List<E> getList(int count, MemorySegment memory, long offset);

  void fillList(List<E> target, int count, MemorySegment memory, long offset);

  void putArray(E[] values, int count, MemorySegment memory, long offset);

  /** Reuses the elements that can change, and replaces the others. */
  void fillArray(E[] target, int count, MemorySegment memory, long offset);
}
