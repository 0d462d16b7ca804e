package dev.mpirecords.type.layout;

import java.util.List;

/**
 * One field of a struct.
 *
 * @param dimensions the lengths of an array, outermost first; empty for a single element
 */
public record Member(String name, Shape shape, List<Integer> dimensions) {
  public Member {
    dimensions = List.copyOf(dimensions);
  }

  public Member(String name, Shape shape) {
    this(name, shape, List.of());
  }

  /** The number of elements. */
  public int blockLength() {
    int length = 1;
    for (int dimension : dimensions) {
      length = Math.multiplyExact(length, dimension);
    }
    return length;
  }
}
