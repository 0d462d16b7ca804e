package dev.mpirecords.internal.codec;

/** A container of objects, whose loops are copied for this element type once it has seen use. */
abstract class ObjectSequence<E, C> extends ElementSequence<C> {
  /** Copying the loops takes about as long as moving this many elements while still cold. */
  private static final int ELEMENTS_BEFORE_COPY = 4096;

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
    ownLayout = new ElementLoops<>(element.code(), element.stride(false), false);
    gapFreeLayout = new ElementLoops<>(element.code(), element.stride(true), true);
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
    ownLayout = LoopCopier.copy(type, false, flat);
    gapFreeLayout = LoopCopier.copy(type, true, flat);
  }

  @Override
  public final boolean isMutable() {
    return element.isMutable();
  }
}
