package dev.mpirecords.internal.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** An array of this many of this member. */
  public Member times(int length) {
    List<Integer> outer = new ArrayList<>(dimensions);
    outer.addFirst(length);
    return new Member(name, shape, outer);
  }

  // Written out because a record's own equals and hashCode take long to link at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Member member
        && name.equals(member.name)
        && shape.equals(member.shape)
        && dimensions.equals(member.dimensions);
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 31 + shape.hashCode();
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
