package dev.mpirecords.type.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one layout rule, which is the C compiler's. The processor and the runtime both use it. */
public final class Struct implements Shape {
  private final String name;
  private final List<Member> members;
  private final boolean packed;
  private final long[] displacements;
  private final long size;
  private final long extent;
  private final int alignment;
  private final int hash;

  /**
   * Lays the members out in order.
   *
   * @throws ArithmeticException if a length or an offset overflows
   */
  public Struct(String name, List<Member> members, boolean packed) {
    this.name = name;
    this.members = List.copyOf(members);
    this.packed = packed;
    displacements = new long[members.size()];
    long end = 0;
    long data = 0;
    int widest = 1;
    for (int i = 0; i < displacements.length; i++) {
      Member member = members.get(i);
      Shape shape = member.shape();
      int memberAlignment = packed ? 1 : shape.alignment();
      displacements[i] = roundUp(end, memberAlignment);
      end =
          Math.addExact(displacements[i], Math.multiplyExact(shape.extent(), member.blockLength()));
      data += shape.size() * member.blockLength();
      widest = Math.max(widest, memberAlignment);
    }
    size = data;
    extent = roundUp(end, widest);
    alignment = widest;
    hash = name.hashCode() * 31 + this.members.hashCode();
  }

  private static long roundUp(long offset, int alignment) {
    return Math.addExact(offset, alignment - 1) & -alignment;
  }

  public String name() {
    return name;
  }

  public List<Member> members() {
    return members;
  }

  public boolean packed() {
    return packed;
  }

  public long displacement(int member) {
    return displacements[member];
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public long extent() {
    return extent;
  }

  @Override
  public int alignment() {
    return alignment;
  }

  @Override
  public Struct gapFree() {
    if (size == extent) {
      return this;
    }
    List<Member> tight = new ArrayList<>();
    for (Member member : members) {
      tight.add(new Member(member.name(), member.shape().gapFree(), member.dimensions()));
    }
    return new Struct(name, tight, true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Struct struct
            && hash == struct.hash
            && packed == struct.packed
            && name.equals(struct.name)
            && members.equals(struct.members));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return name;
  }
}
