package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import java.util.Collection;

/** The loops over elements of one type that are encoded one at a time. */
interface StreamLoops<E> {
  /**
   * What the loops are made for.
   *
   * @param nests whether the code is a variable-size struct's own, which does not count its depth
   * @param filler whether a byte follows each element
   */
  record Plan(Code<?> code, boolean nests, boolean filler) {}

  /** Loops whose machine code all types share. */
  static <E> StreamLoops<E> shared(Code<E> element, boolean filler) {
    return new ElementStreamLoops<>(new Plan(element, false, filler));
  }

  /** Loops for this type alone. */
  @SuppressWarnings("unchecked") // The copy is given the code of E.
  static <E> StreamLoops<E> copied(Codec<E> element, boolean filler) {
    Plan plan =
        element instanceof VariableStructCodec<E> struct && !(struct instanceof SharedCodec)
            ? new Plan(struct.generated, true, filler)
            : new Plan(element, false, filler);
    return (StreamLoops<E>) LoopCopier.copy(ElementStreamLoops.class, plan);
  }

  void writeAll(Collection<E> values, int count, Output output);

  void readAll(Collection<E> values, int count, Input input);
}
