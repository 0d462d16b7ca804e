package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * What a queue, a sorted collection or a concurrent map has besides its members: its class, and its
 * comparator or capacity. The position of each constant is part of the format.
 */
enum CollectionForm {
  ARRAY_DEQUE(ArrayDeque.class),
  LINKED_LIST(LinkedList.class),
  PRIORITY_QUEUE(PriorityQueue.class),
  CONCURRENT_QUEUE(ConcurrentLinkedQueue.class),
  CONCURRENT_DEQUE(ConcurrentLinkedDeque.class),
  BLOCKING_QUEUE(LinkedBlockingQueue.class),
  BLOCKING_DEQUE(LinkedBlockingDeque.class),
  PRIORITY_BLOCKING_QUEUE(PriorityBlockingQueue.class),
  TREE_SET(TreeSet.class),
  SKIP_LIST_SET(ConcurrentSkipListSet.class),
  TREE_MAP(TreeMap.class),
  SKIP_LIST_MAP(ConcurrentSkipListMap.class),
  CONCURRENT_HASH_MAP(ConcurrentHashMap.class);

  private static final List<CollectionForm> ALL = List.of(values());

  /** The comparators that can arrive, each at the number that stands for it. */
  private static final List<@Nullable Comparator<?>> ORDERS =
      Arrays.<@Nullable Comparator<?>>asList(
          null,
          Comparator.naturalOrder(),
          Collections.reverseOrder(),
          String.CASE_INSENSITIVE_ORDER,
          Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER));

  private static final int FIRST_ORDER_OF_STRINGS = 3;
  private static final int OWN_ORDER = 5;

  /** How often in a row a queue must show one capacity. */
  private static final int AGREEING_READINGS = 16;

  private final Class<?> javaClass;

  CollectionForm(Class<?> javaClass) {
    this.javaClass = javaClass;
  }

  /** Whether anything can arrive in a field of this class. */
  static boolean anyFits(Class<?> declared) {
    return ALL.stream().anyMatch(form -> declared.isAssignableFrom(form.javaClass));
  }

  @SuppressWarnings("EnumOrdinal") // It is the format's number.
  static void write(Object value, Class<?> declared, OwnOrder own, Encoder encoder) {
    CollectionForm form = of(value);
    if (form == null || !declared.isAssignableFrom(form.javaClass)) {
      throw new FieldError(
          "is a "
              + value.getClass().getName()
              + ", whose behaviour would not arrive. Copy it into one of "
              + ALL.stream()
                  .filter(other -> declared.isAssignableFrom(other.javaClass))
                  .map(other -> other.javaClass.getSimpleName())
                  .toList()
              + ", or give it a stand-in with @Via.");
    }
    encoder.putByte((byte) form.ordinal());
    switch (form) {
      case PRIORITY_QUEUE,
          PRIORITY_BLOCKING_QUEUE,
          TREE_SET,
          SKIP_LIST_SET,
          TREE_MAP,
          SKIP_LIST_MAP ->
          writeOrder(Holders.comparatorOf(value), own, encoder);
      case BLOCKING_QUEUE, BLOCKING_DEQUE -> encoder.putInt(capacityOf((BlockingQueue<?>) value));
      default -> {}
    }
  }

  /** The interface of a set or map says how it behaves. Only the class of a queue does. */
  static @Nullable CollectionForm of(Object value) {
    if (value instanceof SortedSet) {
      return value instanceof ConcurrentSkipListSet ? SKIP_LIST_SET : TREE_SET;
    }
    if (value instanceof SortedMap) {
      return value instanceof ConcurrentMap ? SKIP_LIST_MAP : TREE_MAP;
    }
    if (value instanceof ConcurrentMap) {
      return CONCURRENT_HASH_MAP;
    }
    for (CollectionForm form : ALL) {
      if (value.getClass() == form.javaClass) {
        return form;
      }
    }
    // To make one of these, a receiver would allocate whatever capacity the bytes claim.
    return value.getClass() == ArrayBlockingQueue.class ? BLOCKING_QUEUE : null;
  }

  private static void writeOrder(
      @Nullable Comparator<?> comparator, OwnOrder own, Encoder encoder) {
    int order = ORDERS.indexOf(comparator);
    if (order < 0 && !Objects.equals(comparator, own.comparator())) {
      throw new FieldError(
          "has a comparator of its own, which cannot arrive: only natural order,"
              + " String.CASE_INSENSITIVE_ORDER and their reverses can. Make the members"
              + " Comparable, or give it a stand-in with @Via that sorts them again. Or keep the comparator in a static final field, and let a class make the collection in its constructor with no parameters.");
    }
    encoder.putByte((byte) (order < 0 ? OWN_ORDER : order));
  }

  /** No one call gives it, and another thread may add or take between two. */
  static int capacityOf(BlockingQueue<?> queue) {
    long capacity = 0;
    for (int agreeing = 0; agreeing < AGREEING_READINGS; ) {
      long reading = (long) queue.size() + queue.remainingCapacity();
      agreeing = reading == capacity ? agreeing + 1 : 0;
      capacity = reading;
    }
    return Math.clamp(capacity, 1, Integer.MAX_VALUE);
  }

  /** Makes the empty collection or map, whose elements or keys have the type {@code members}. */
  @SuppressWarnings("JdkObsolete") // A LinkedList arrives as what it was.
  static Object read(Class<?> declared, Codec<?> members, OwnOrder own, Decoder decoder) {
    int number = decoder.getByte();
    if (number < 0
        || number >= ALL.size()
        || !declared.isAssignableFrom(ALL.get(number).javaClass)) {
      throw new FieldError(
          "holds the class number "
              + number
              + ", which is no "
              + declared.getSimpleName()
              + ". Declare it with the same class on both sides.");
    }
    return switch (ALL.get(number)) {
      case ARRAY_DEQUE -> new ArrayDeque<>();
      case LINKED_LIST -> new LinkedList<>();
      case PRIORITY_QUEUE -> new PriorityQueue<>(readOrder(members, own, decoder));
      case CONCURRENT_QUEUE -> new ConcurrentLinkedQueue<>();
      case CONCURRENT_DEQUE -> new ConcurrentLinkedDeque<>();
      case BLOCKING_QUEUE -> new LinkedBlockingQueue<>(readCapacity(decoder));
      case BLOCKING_DEQUE -> new LinkedBlockingDeque<>(readCapacity(decoder));
      case PRIORITY_BLOCKING_QUEUE ->
          new PriorityBlockingQueue<>(1, readOrder(members, own, decoder));
      case TREE_SET -> new TreeSet<>(readOrder(members, own, decoder));
      case SKIP_LIST_SET -> new ConcurrentSkipListSet<>(readOrder(members, own, decoder));
      case TREE_MAP -> new TreeMap<>(readOrder(members, own, decoder));
      case SKIP_LIST_MAP -> new ConcurrentSkipListMap<>(readOrder(members, own, decoder));
      case CONCURRENT_HASH_MAP -> new ConcurrentHashMap<>();
    };
  }

  private static @Nullable Comparator<?> readOrder(
      Codec<?> members, OwnOrder own, Decoder decoder) {
    int order = decoder.getByte();
    if (order == OWN_ORDER) {
      Comparator<?> comparator = own.comparator();
      if (ORDERS.contains(comparator)) {
        throw new FieldError(
            "needs a comparator that its class does not make here. The bytes are damaged, or the sender has another version of the class.");
      }
      return comparator;
    }
    boolean mayBeStrings = members.javaClass() == null || members.javaClass() == String.class;
    if (order < 0 || order >= (mayBeStrings ? ORDERS.size() : FIRST_ORDER_OF_STRINGS)) {
      throw FieldError.damaged("holds " + order + ", which is no order of " + members);
    }
    return ORDERS.get(order);
  }

  private static int readCapacity(Decoder decoder) {
    int capacity = decoder.getInt();
    if (capacity < 1) {
      throw FieldError.damaged("holds the capacity " + capacity);
    }
    return capacity;
  }
}
