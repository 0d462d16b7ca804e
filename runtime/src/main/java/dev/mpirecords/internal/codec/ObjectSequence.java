package dev.mpirecords.internal.codec;

import static dev.mpirecords.internal.codec.LoopCopier.ELEMENTS_BEFORE_COPY;

/** A container of objects, whose loops are copied for this element type once it has seen use. */
abstract class ObjectSequence<E, C> extends ElementSequence<C> {
  /** A flat copy saves some 10 ns an element, but the JIT spends up to half a second on it. */
  private static final int ELEMENTS_BEFORE_FLAT_COPY = 1 << 24;

  private final FixedCodec<E> type;

  // Races here cost at most a spare copy: loops have only final fields.
  private Loops<E> ownLayout;
  private Loops<E> gapFreeLayout;
  private long moved;

  ObjectSequence(FixedCodec<E> element, Class<?> javaClass, String name) {
    super(element, javaClass, name);
    type = element;
    ownLayout = Loops.shared(element, false);
    gapFreeLayout = Loops.shared(element, true);
  }

  final Loops<E> loops(int count, boolean gapFree) {
    long before = moved;
    if (before < ELEMENTS_BEFORE_FLAT_COPY) {
      long after = before + count;
      moved = after;
      if (after >= ELEMENTS_BEFORE_FLAT_COPY && type.isPlainRecord()) {
        copyLoops(true);
      } else if (before < ELEMENTS_BEFORE_COPY && after >= ELEMENTS_BEFORE_COPY) {
        copyLoops(false);
      }
    }
    return gapFree ? gapFreeLayout : ownLayout;
  }

  private void copyLoops(boolean flat) {
    ownLayout = Loops.copied(type, false, flat);
    gapFreeLayout = Loops.copied(type, true, flat);
  }

  @Override
  public final boolean isMutable() {
    return element.isMutable();
  }
}
