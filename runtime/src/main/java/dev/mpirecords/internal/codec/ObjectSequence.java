package dev.mpirecords.internal.codec;

/** A container of objects, whose loops are copied for this element type once it has seen use. */
abstract class ObjectSequence<E, C> extends ElementSequence<C> {
  /** Copying the loops takes about as long as moving this many elements while still cold. */
  private static final int ELEMENTS_BEFORE_COPY = 4096;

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
    if (moved < ELEMENTS_BEFORE_COPY) {
      moved += count;
      if (moved >= ELEMENTS_BEFORE_COPY) {
        ownLayout = LoopCopier.copy(type, false);
        gapFreeLayout = LoopCopier.copy(type, true);
      }
    }
    return gapFree ? gapFreeLayout : ownLayout;
  }

  @Override
  public final boolean isMutable() {
    return element.isMutable();
  }
}
