package dev.mpirecords.internal.datatype.signature;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sequence of primitives that a datatype flattens to, with its repeats left folded. */
public abstract sealed class Signature {
  private final long length;
  private final long size;
  private volatile @Nullable Fingerprint fingerprint;

  private Signature(long length, long size) {
    this.length = length;
    this.size = size;
  }

  /** A primitive. Those of one kind and size must have one name, such as {@code int32}. */
  public static Signature atom(String name, long size) {
    return new Atom(name, size);
  }

  /** The members of a struct, whose name may be empty. */
  public static Signature group(String name, List<Field> fields) {
    long length = 0;
    long size = 0;
    for (Field field : fields) {
      length += field.signature().length;
      size += field.signature().size;
    }
    return new Group(name, List.copyOf(fields), length, size);
  }

  public final Signature repeated(long count) {
    return count == 1 ? this : new Repeat(count, this);
  }

  /** The number of primitives. */
  public final long length() {
    return length;
  }

  /** Their bytes. */
  public final long size() {
    return size;
  }

  public final Fingerprint fingerprint() {
    Fingerprint known = fingerprint;
    if (known == null) {
      known = length == 0 ? Fingerprint.EMPTY : walk(length);
      fingerprint = known;
    }
    return known;
  }

  /** The fingerprint of the first primitives. */
  final Fingerprint prefix(long count) {
    return count == 0 ? Fingerprint.EMPTY : count == length ? fingerprint() : walk(count);
  }

  /** Computes {@link #prefix} for a count from 1 to the length. */
  abstract Fingerprint walk(long count);

  /** A member of a group. */
  public record Field(String name, Signature signature) {}

  /** One primitive. */
  public static final class Atom extends Signature {
    public final String name;

    private Atom(String name, long size) {
      super(1, size);
      this.name = name;
    }

    @Override
    Fingerprint walk(long count) {
      return Fingerprint.of(name);
    }
  }

  /** A signature several times over. */
  public static final class Repeat extends Signature {
    public final long count;
    public final Signature each;

    private Repeat(long count, Signature each) {
      super(count * each.length, count * each.size);
      this.count = count;
      this.each = each;
    }

    @Override
    Fingerprint walk(long primitives) {
      return each.fingerprint()
          .repeated(primitives / each.length)
          .then(each.prefix(primitives % each.length));
    }
  }

  /** Signatures one after another. */
  public static final class Group extends Signature {
    public final String name;
    public final List<Field> fields;

    private Group(String name, List<Field> fields, long length, long size) {
      super(length, size);
      this.name = name;
      this.fields = fields;
    }

    @Override
    Fingerprint walk(long count) {
      Fingerprint result = Fingerprint.EMPTY;
      long left = count;
      for (int i = 0; left > 0; i++) {
        Signature field = fields.get(i).signature();
        long taken = Math.min(left, field.length);
        result = result.then(field.prefix(taken));
        left -= taken;
      }
      return result;
    }
  }
}
