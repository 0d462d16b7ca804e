package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** The loops over objects of one fixed-size type in one layout. */
interface Loops<E> {
  void putList(List<E> values, int count, MemorySegment memory, long offset);

  List<E> getList(int count, MemorySegment memory, long offset);

  void fillList(List<E> target, int count, MemorySegment memory, long offset);

  void putArray(E[] values, int count, MemorySegment memory, long offset);

  /** Reuses the elements that can change, and replaces the others. */
  void fillArray(E[] target, int count, MemorySegment memory, long offset);
}
