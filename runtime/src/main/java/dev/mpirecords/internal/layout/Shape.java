package dev.mpirecords.internal.layout;

/** How a fixed-size type lies in memory. Shapes with equal contents are equal. */
public sealed interface Shape permits Primitive, Struct {
  /** The bytes of data in one element, without padding. */
  long size();

  /** The bytes from one element to the next: C's {@code sizeof}. */
  long extent();

  int alignment();

  /**
   * A hash of the members' names and layout, the same in every JVM. Generated code holds it, so the
   * formula must never change.
   */
  long signature();

  /** The same sequence of primitives with no padding at any depth. */
  Shape gapFree();
}
