package dev.mpirecords.internal.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Vector;
import java.util.concurrent.BlockingQueue;

/**
 * Keeps a collection that changes while it is written from losing members. One that is made for
 * several threads is copied first. Any other is read in place through its iterator, which fails on
 * a change.
 */
public final class Changes {
  private static final Class<?> SYNCHRONIZED =
      Collections.synchronizedCollection(List.of()).getClass();

  private static final Class<?>[] FIXED_SIZE = {
    List.of(1, 2, 3).getClass(),
    List.of(1).getClass(),
    Arrays.asList(1, 2).getClass(),
    Collections.nCopies(2, 1).getClass(),
    Collections.singletonList(1).getClass(),
    Collections.emptyList().getClass()
  };

  private Changes() {}

  /** Whether this is a list whose size cannot change, which can be read by index. */
  public static boolean isFixedSize(Collection<?> values) {
    for (Class<?> kind : FIXED_SIZE) {
      if (values.getClass() == kind) {
        return true;
      }
    }
    return false;
  }

  /** The list itself, or a copy if other threads may change it. */
  public static <E> List<E> snapshot(List<E> values) {
    return isShared(values) ? new ArrayList<>(values) : values;
  }

  public static <E> Collection<E> snapshot(Collection<E> values) {
    if (!isShared(values)) {
      return values;
    }
    return mayRepeat(values) ? new LinkedHashSet<>(values) : new ArrayList<>(values);
  }

  /** A map's count is written last, so only one that may show a key twice needs a copy. */
  public static <K, V> Map<K, V> snapshot(Map<K, V> map) {
    return map instanceof HashMap || !mayRepeat(map.keySet()) ? map : new LinkedHashMap<>(map);
  }

  /** A spliterator tells of a concurrent or copy-on-write collection even through a wrapper. */
  private static boolean isShared(Collection<?> values) {
    if (values instanceof ArrayList || isFixedSize(values) || values instanceof HashSet) {
      return false;
    }
    return values instanceof Vector
        || SYNCHRONIZED.isInstance(values)
        || values instanceof BlockingQueue
        || (values.spliterator().characteristics()
                & (Spliterator.CONCURRENT | Spliterator.IMMUTABLE))
            != 0;
  }

  /** A concurrent hash table may show a member again that was removed and added meanwhile. */
  private static boolean mayRepeat(Collection<?> values) {
    Spliterator<?> traits = values.spliterator();
    return traits.hasCharacteristics(Spliterator.CONCURRENT | Spliterator.DISTINCT)
        && !traits.hasCharacteristics(Spliterator.SORTED);
  }

  /** Throws if the size differs, since an iterator misses a change during its last step. */
  public static void requireSize(Collection<?> values, int count) {
    if (values.size() != count) {
      throw changed();
    }
  }

  /** Throws what a stricter iterator would, unless this one ends where the count does. */
  public static void requireEnd(Iterator<?> rest, int missing) {
    if (missing != 0 || rest.hasNext()) {
      throw new ConcurrentModificationException();
    }
  }

  public static FieldError changed() {
    return new FieldError(
        "changed while it was written, so members could be lost. Send a copy, or use a collection"
            + " from java.util.concurrent.");
  }
}
