package dev.mpirecords.internal.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one layout rule, which is the C compiler's. The processor and the runtime both use it. */
public final class Struct implements Shape {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final String name;
  private final String javaName;
  private final List<Member> members;
  private final boolean packed;
  private final long[] displacements;
  private final long size;
  private final long extent;
  private final int alignment;
  private final long signature;
  private final int hash;
  private final Struct gapFree;

  /** Lays out a struct that no Java class stands for. */
  public Struct(String name, List<Member> members, boolean packed) {
    this(name, name, members, packed);
  }

  /**
   * Lays the members out in order.
   *
   * @throws ArithmeticException if a length or an offset overflows
   */
  public Struct(String name, String javaName, List<Member> members, boolean packed) {
    this.name = name;
    this.javaName = javaName;
    this.members = List.copyOf(members);
    this.packed = packed;
    displacements = new long[members.size()];
    long end = 0;
    long data = 0;
    long mixed = packed ? 1 : 0;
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
      mixed =
          mix(
              mix(mix(mixed, member.name().hashCode()), shape.signature()),
              member.dimensions().hashCode());
    }
    size = data;
    extent = roundUp(end, widest);
    alignment = widest;
    hash = name.hashCode() * 31 + Long.hashCode(mixed);
    signature = mixed;
    gapFree = size == extent ? this : new Struct(name, javaName, withoutGaps(members), true);
  }

  private static long mix(long hash, long value) {
    return Long.rotateLeft((hash + value + 1) * MIXER, Integer.SIZE - 1);
  }

  private static List<Member> withoutGaps(List<Member> members) {
    List<Member> tight = new ArrayList<>();
    for (Member member : members) {
      tight.add(new Member(member.name(), member.shape().gapFree(), member.dimensions()));
    }
    return tight;
  }

  private static long roundUp(long offset, int alignment) {
    return Math.addExact(offset, alignment - 1) & -alignment;
  }

  /** The simple name, with the arguments of a generic type: {@code Pair<int, Vec3>}. */
  public String name() {
    return name;
  }

  /** The binary name of the Java class. */
  public String javaName() {
    return javaName;
  }

  public long[] displacements() {
    return displacements.clone();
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
    return gapFree;
  }

  @Override
  public long signature() {
    return signature;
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
