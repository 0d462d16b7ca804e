package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Compares and refills collections and maps alike, whatever their class. */
@SuppressWarnings("ReferenceEquality") // A copy of a member is not that member.
final class Holders {
  private Holders() {}

  static boolean isHolder(@Nullable Object value) {
    return value instanceof Collection || value instanceof Map;
  }

  /** A collection class of the user's may have other fields, which travel too. */
  static boolean isMembersAlone(Object value) {
    return isPlain(value) || (isHolder(value) && Registry.isFromJdk(value.getClass()));
  }

  /** Whether it hashes or compares its members, which must therefore be finished. */
  static boolean looksAtMembers(@Nullable Object holder) {
    return holder instanceof Set || holder instanceof Map || isHeap(holder);
  }

  private static boolean isHeap(@Nullable Object holder) {
    return holder instanceof PriorityQueue || holder instanceof PriorityBlockingQueue;
  }

  /** The commonest classes, which are quicker to test for than any interface. */
  static boolean isPlain(Object holder) {
    Class<?> javaClass = holder.getClass();
    return javaClass == ArrayList.class
        || javaClass == HashMap.class
        || javaClass == HashSet.class
        || javaClass == LinkedHashMap.class
        || javaClass == LinkedHashSet.class;
  }

  /** Whether a comparator or compareTo decides where its members go. */
  static boolean isOrdered(Object holder) {
    return !isPlain(holder)
        && (holder instanceof SortedSet || holder instanceof SortedMap || isHeap(holder));
  }

  static @Nullable Comparator<?> comparatorOf(@Nullable Object holder) {
    return switch (holder) {
      case SortedSet<?> set -> set.comparator();
      case SortedMap<?, ?> map -> map.comparator();
      case PriorityQueue<?> queue -> queue.comparator();
      case PriorityBlockingQueue<?> queue -> queue.comparator();
      case null, default -> null;
    };
  }

  /** False if the received one came with a {@link CollectionForm}, and the holder has another. */
  static boolean hasFormOf(Object holder, Object received) {
    CollectionForm form = isPlain(received) ? null : CollectionForm.of(received);
    return form == null
        || (form == CollectionForm.of(holder)
            && Objects.equals(comparatorOf(holder), comparatorOf(received))
            && (!(holder instanceof BlockingQueue<?> queue)
                || CollectionForm.capacityOf(queue)
                    == CollectionForm.capacityOf((BlockingQueue<?>) received)));
  }

  /** The elements of a collection, or the keys of a map. */
  static Collection<?> membersOf(Object holder) {
    return holder instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) holder;
  }

  static int sizeOf(Object holder) {
    return holder instanceof Map<?, ?> map ? map.size() : ((Collection<?>) holder).size();
  }

  /** Gives the target the source's contents, and says whether it took them all. */
  @SuppressWarnings("unchecked") // Both are values of one field.
  static boolean refill(Object target, Object source) {
    if (target instanceof Map<?, ?> map) {
      map.clear();
      ((Map<?, ?>) source).forEach(((Map<Object, Object>) map)::put);
    } else {
      ((Collection<?>) target).clear();
      ((Collection<Object>) target).addAll((Collection<?>) source);
    }
    return sizeOf(target) == sizeOf(source);
  }

  /** False if a member has changed its hash or its order since it was added. */
  static boolean findsItsMembers(@Nullable Object holder) {
    if (!(holder instanceof Set || holder instanceof Map)) {
      return true;
    }
    Collection<?> members = membersOf(holder);
    for (Object member : members) {
      if (!members.contains(member)) {
        return false;
      }
    }
    return true;
  }

  /** Says whether it found its members, and otherwise adds them anew. */
  static boolean wasSearchable(@Nullable Object holder) {
    if (holder == null || (!isHeap(holder) && findsItsMembers(holder))) {
      return true;
    }
    Object contents =
        holder instanceof Map<?, ?> map
            ? EntryList.copyOf(map)
            : new ArrayList<>(membersOf(holder));
    if (!refill(holder, contents)) {
      throw CollectionCodec.repeated();
    }
    return isHeap(holder);
  }

  /** Whether what a constructor or conversion made of a received value would be sent as that. */
  static <V> boolean isFaithfulCopy(@Nullable V copy, @Nullable V received, Code<V> code) {
    if (copy == received || copy == null || received == null) {
      return copy == received;
    }
    if (received.getClass().isArray() && received.getClass().componentType().isPrimitive()) {
      return Objects.deepEquals(copy, received);
    }
    if (copy instanceof Object[] array
        && received instanceof Object[] original
        && holdsSame(Arrays.asList(array), Arrays.asList(original))) {
      return true;
    }
    return holdsSame(copy, received)
        || (GraphWriter.encodeAlike(code, copy, received) && findsItsMembers(copy));
  }

  /**
   * Whether two collections or maps hold the same, one level deep. A set may have its own order.
   */
  static boolean holdsSame(Object copy, Object received) {
    if (!isHolder(copy)
        || !isMembersAlone(received)
        || sizeOf(copy) != sizeOf(received)
        || !hasFormOf(copy, received)) {
      return false;
    }
    try {
      if (copy instanceof Map<?, ?> map && received instanceof Map<?, ?> original) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          Object key = entry.getKey();
          if (original.get(key) != entry.getValue()
              || (entry.getValue() == null && !original.containsKey(key))
              || !map.containsKey(key)) {
            return false;
          }
        }
        return true;
      }
      if (copy instanceof Set<?> set) {
        return set.containsAll(membersOf(received))
            && (!(received instanceof Set<?> original) || original.containsAll(set));
      }
      return inSameOrder(copy, received);
    } catch (NullPointerException | ClassCastException _) {
      // That is how a collection says that it cannot hold such a member.
      return false;
    }
  }

  /** Takes two of the same size. */
  static boolean inSameOrder(Object first, Object second) {
    Iterator<?> others = membersOf(second).iterator();
    for (Object member : membersOf(first)) {
      if (member != others.next()) {
        return false;
      }
    }
    return true;
  }

  /** Another of the same class and with the same comparator, if the JDK can make one. */
  static @Nullable Object cloneOf(Object holder) {
    return switch (holder) {
      case TreeMap<?, ?> map -> map.clone();
      case TreeSet<?> set -> set.clone();
      case HashMap<?, ?> map -> map.clone();
      case HashSet<?> set -> set.clone();
      case ConcurrentSkipListMap<?, ?> map -> map.clone();
      case ConcurrentSkipListSet<?> set -> set.clone();
      case ArrayDeque<?> queue -> queue.clone();
      case PriorityQueue<?> queue -> new PriorityQueue<>(queue);
      case LinkedList<?> list -> list.clone();
      default -> null;
    };
  }
}
