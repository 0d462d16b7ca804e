package dev.mpirecords.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * The checks on every value. In {@link FieldError}, an exception, the JIT would not inline them.
 */
public final class Require {
  private Require() {}

  public static <V> V value(@Nullable V value) {
    if (value == null) {
      throw new FieldError(
          "is null. Give it a value, or declare it @Nullable or Optional; for a type parameter,"
              + " write that on its type argument. At top level, use type.nullable().");
    }
    return value;
  }

  /** Refuses an object of a subclass of a JDK class, such as a {@code java.sql.Timestamp}. */
  static <V> V exactly(Class<V> javaClass, V value) {
    if (value.getClass() != javaClass) {
      throw new FieldError(
          "is a "
              + value.getClass().getName()
              + ", which would arrive as a plain "
              + javaClass.getName()
              + ". Convert it to one, or give it a stand-in with @Via.");
    }
    return value;
  }

  public static boolean bool(byte value) {
    if ((value & ~1) != 0) {
      throw notBoolean(value);
    }
    return value != 0;
  }

  private static FieldError notBoolean(byte value) {
    return new FieldError(
        "holds " + (value & 0xff) + ", which is not a boolean. The sender must write 0 or 1.");
  }
}
