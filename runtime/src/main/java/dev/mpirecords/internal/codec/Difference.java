package dev.mpirecords.internal.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a record holds with what its constructor was given. A copy is no difference,
 * whatever its class or its equals. Nor is rounding, since a vector that is normalized again may
 * change in its last bits. It never hashes a user's object, which may still lack its fields.
 */
@SuppressWarnings("ReferenceEquality") // Most components are stored as they are given.
public final class Difference {
  // Relative, with room for the error of a long sum.
  private static final double DOUBLE_ROUNDING = 1e-12;
  private static final double FLOAT_ROUNDING = 1e-5;

  /** The objects of the user's classes that have been compared, so that a cycle ends. */
  private @Nullable IdentityHashMap<Object, Object> compared;

  private Difference() {}

  public static boolean isCertain(@Nullable Object kept, @Nullable Object given) {
    return kept != given && new Difference().between(kept, given);
  }

  private boolean between(@Nullable Object kept, @Nullable Object given) {
    if (kept == given || kept == null || given == null) {
      return kept != given;
    }
    if (kept.getClass().isArray()) {
      return inArrays(kept, given);
    }
    return switch (kept) {
      case Double a when given instanceof Double b -> exceeds(DOUBLE_ROUNDING, a, b);
      case Float a when given instanceof Float b -> exceeds(FLOAT_ROUNDING, a, b);
      case Optional<?> a when given instanceof Optional<?> b ->
          between(a.orElse(null), b.orElse(null));
      case List<?> a when given instanceof List<?> b -> a.size() != b.size() || inOrder(a, b);
      case Set<?> a when given instanceof Set<?> b -> inSets(a, b);
      case Collection<?> a when given instanceof Collection<?> b -> a.size() != b.size();
      case Map<?, ?> a when given instanceof Map<?, ?> b ->
          inSets(a.keySet(), b.keySet()) || inValues(a, b);
      default -> isSimple(kept) ? !kept.equals(given) : inFields(kept, given);
    };
  }

  private static boolean exceeds(double rounding, double a, double b) {
    return (Double.isFinite(a) && Double.isFinite(b))
        ? Math.abs(a - b) > rounding * Math.abs(a)
        : Double.compare(a, b) != 0;
  }

  /** A value such as a string or a date, whose equals is the JDK's. A StringBuilder has none. */
  private static boolean isSimple(@Nullable Object value) {
    return value instanceof Enum
        || (value instanceof Comparable
            && !(value instanceof Appendable)
            && Registry.isFromJdk(value.getClass()));
  }

  private boolean inArrays(Object kept, Object given) {
    int length = Array.getLength(kept);
    if (!given.getClass().isArray() || length != Array.getLength(given)) {
      return true;
    }
    if (!(kept instanceof Object[]) && Objects.deepEquals(kept, given)) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (between(Array.get(kept, i), Array.get(given, i))) {
        return true;
      }
    }
    return false;
  }

  private boolean inOrder(List<?> kept, List<?> given) {
    Iterator<?> others = given.iterator();
    for (Object member : kept) {
      if (between(member, others.next())) {
        return true;
      }
    }
    return false;
  }

  private static boolean inSets(Set<?> kept, Set<?> given) {
    return kept.size() != given.size()
        || kept.stream().anyMatch(member -> isExact(member) && !given.contains(member));
  }

  private boolean inValues(Map<?, ?> kept, Map<?, ?> given) {
    for (Map.Entry<?, ?> entry : kept.entrySet()) {
      if (isExact(entry.getKey()) && between(entry.getValue(), given.get(entry.getKey()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isExact(@Nullable Object key) {
    return isSimple(key) && !(key instanceof Double || key instanceof Float);
  }

  private boolean inFields(Object kept, Object given) {
    if (compared == null) {
      compared = new IdentityHashMap<>();
    }
    if (kept.getClass() != given.getClass() || compared.putIfAbsent(kept, given) != null) {
      return false;
    }
    for (Class<?> owner = kept.getClass();
        !Registry.isFromJdk(owner);
        owner = owner.getSuperclass()) {
      for (var field : owner.getDeclaredFields()) {
        try {
          if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
              && field.trySetAccessible()
              && between(field.get(kept), field.get(given))) {
            return true;
          }
        } catch (IllegalAccessException e) {
          throw new AssertionError(e);
        }
      }
    }
    return false;
  }
}
