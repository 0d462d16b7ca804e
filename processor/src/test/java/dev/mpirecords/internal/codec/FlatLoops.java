package dev.mpirecords.internal.codec;

import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Gives tests the loops that a program gets only after many millions of elements. */
public final class FlatLoops {
  private FlatLoops() {}

  /** Whether the type is a record whose fields can be written into its loops. */
  public static boolean suit(MpiType<?> type) {
    return type instanceof FixedCodec<?> fixed
        && !FlatRecord.of(fixed, true).equals(ElementHandles.OF_CODE);
  }

  public static <E> MpiType<List<E>> listOf(MpiType<E> type) {
    ListSequence<E> sequence = new ListSequence<>((FixedCodec<E>) type);
    sequence.loops(Integer.MAX_VALUE, true);
    return new SequenceCodec<>(sequence);
  }

  /** Writes the values in the type's own layout, with padding, and reads them into an array. */
  public static <E> void copy(MpiType<E> type, E[] values, MemorySegment memory, E[] target) {
    Loops<E> loops = Loops.copied((FixedCodec<E>) type, false, true);
    loops.putArray(values, values.length, memory, 0);
    loops.fillArray(target, values.length, memory, 0);
  }
}
