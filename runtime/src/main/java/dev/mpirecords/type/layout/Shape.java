package dev.mpirecords.type.layout;

/** How a fixed-size type lies in memory. Shapes with equal contents are equal. */
public sealed interface Shape permits Primitive, Struct {
  /** The bytes of data in one element, without padding. */
  long size();

  /** The bytes from one element to the next: C's {@code sizeof}. */
  long extent();

  int alignment();

  /** The same sequence of primitives with no padding at any depth. */
  Shape gapFree();
}
