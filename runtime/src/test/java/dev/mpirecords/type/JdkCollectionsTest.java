package dev.mpirecords.type;

import static dev.mpirecords.type.Encodings.assertRefused;
import static dev.mpirecords.type.Encodings.copy;
import static dev.mpirecords.type.Encodings.decodeDamaged;
import static dev.mpirecords.type.Encodings.hexOf;
import static dev.mpirecords.type.MpiType.INT;
import static dev.mpirecords.type.MpiType.STRING;
import static dev.mpirecords.type.MpiType.collectionOf;
import static dev.mpirecords.type.MpiType.mapOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import java.time.DayOfWeek;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JdkCollectionsTest {
  private static final MpiType<Queue<Integer>> QUEUE = collectionOf(Queue.class, INT);
  private static final MpiType<SortedMap<String, Integer>> SORTED =
      mapOf(SortedMap.class, STRING, INT);

  @Test
  void theBytesAreThoseOfTheManual() {
    Queue<Integer> bounded = new LinkedBlockingQueue<>(9);
    bounded.add(7);

    assertThat(hexOf(QUEUE, bounded)).isEqualTo("05" + "09000000" + "01000000" + "07000000");
    assertThat(hexOf(SORTED, new TreeMap<>(Comparator.reverseOrder())))
        .isEqualTo("0a" + "02" + "00000000");
  }

  @Test
  void aSetAtTopLevelKeepsItsOrderAndANullableTypeItsNull() {
    assertThat(copy(STRING.nullable().set(), new LinkedHashSet<>(Arrays.asList("b", null, "a"))))
        .containsExactly("b", null, "a");
    assertThat(copy(INT.nullable(), null)).isNull();
    assertThat(INT.nullable().nullable()).isSameAs(INT.nullable());
  }

  @Test
  void emptyEnumCollectionsKnowTheirEnum() {
    MpiType<DayOfWeek> day = MpiType.of(DayOfWeek.class);
    MpiType<EnumSet<DayOfWeek>> sets = collectionOf(EnumSet.class, day);
    MpiType<EnumMap<DayOfWeek, Integer>> maps = mapOf(EnumMap.class, day, INT);

    assertThat(EnumSet.complementOf(copy(sets, EnumSet.noneOf(DayOfWeek.class)))).hasSize(7);
    EnumMap<DayOfWeek, Integer> hours = copy(maps, new EnumMap<>(DayOfWeek.class));
    hours.put(DayOfWeek.FRIDAY, 6);
    assertThat(hours).isEqualTo(Map.of(DayOfWeek.FRIDAY, 6));
  }

  @Test
  void aSortedMapKeepsAnOrderOfTheJdk() {
    TreeMap<String, Integer> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    map.putAll(Map.of("alpha", 1, "Beta", 2));

    assertThat(copy(SORTED, map).get("ALPHA")).isEqualTo(1);
    SortedMap<String, Integer> descending = copy(SORTED, map.descendingMap());
    descending.put("Gamma", 3);
    assertThat(descending.keySet()).containsExactly("Gamma", "Beta", "alpha");
  }

  @Test
  void aConcurrentMapStaysSortedIfItWas() {
    MpiType<ConcurrentMap<String, Integer>> type = mapOf(ConcurrentMap.class, STRING, INT);

    assertThat(copy(type, new ConcurrentSkipListMap<>())).isInstanceOf(ConcurrentSkipListMap.class);
    assertThat(copy(type, new ConcurrentHashMap<>())).isInstanceOf(ConcurrentHashMap.class);
  }

  @Test
  void aComparatorOfTheUsersIsRefusedWithARemedy() {
    Comparator<Integer> bySize = Comparator.comparingInt(Math::abs);
    MpiType<SortedSet<Integer>> sets = collectionOf(SortedSet.class, INT);

    assertRefused(sets, new TreeSet<>(bySize))
        .hasMessageContainingAll("SortedSet<int> has a comparator", "Comparable", "@Via");
    assertRefused(SORTED, new TreeMap<>(Comparator.comparingInt(String::length)));
    assertRefused(QUEUE, new PriorityQueue<>(bySize));
    assertRefused(QUEUE, new PriorityBlockingQueue<>(1, bySize));
  }

  private record Event(int time, int id) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return Integer.compare(time, other.time);
    }
  }

  @Test
  void aPriorityQueueBreaksTiesAsTheOriginalDoes() {
    MpiType<Queue<Event>> type =
        collectionOf(Queue.class, INT.map(id -> new Event(id * 7 % 5, id), Event::id));
    Queue<Event> events = new PriorityQueue<>();
    for (int id = 0; id < 50; id++) {
      events.add(new Event(id * 7 % 5, id));
    }
    events.remove();

    assertThat(Stream.generate(copy(type, events)::remove).limit(49).toList())
        .isEqualTo(Stream.generate(events::remove).limit(49).toList());
  }

  @Test
  void aFullQueueArrivesFull() {
    Queue<Integer> arrived = copy(QUEUE, new ArrayBlockingQueue<>(2, false, List.of(1, 2)));

    assertThat(arrived.offer(3)).isFalse();
    assertThat(arrived).isInstanceOf(BlockingQueue.class).containsExactly(1, 2);
  }

  @Test
  void aQueueWhoseBehaviourCannotArriveIsRefused() {
    assertRefused(QUEUE, Collections.asLifoQueue(new ArrayDeque<>()))
        .hasMessageContainingAll("AsLIFOQueue", "Copy it into one of [ArrayDeque, ");
    assertRefused(QUEUE, new SynchronousQueue<>());
    assertThatThrownBy(
            () ->
                MpiType.<Integer, SynchronousQueue<Integer>>collectionOf(
                    SynchronousQueue.class, INT))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("Name its interface");
  }

  @Test
  void aClassThatTheReceiverDidNotDeclareIsRefused() {
    MpiType<Deque<Integer>> deques = collectionOf(Deque.class, INT);

    assertThatThrownBy(() -> deques.decode(QUEUE.encode(new PriorityQueue<>())))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("which is no Deque");
  }

  @Test
  void damagedCountsAndRepeatedKeysAreRefused() {
    MpiType<SortedSet<Integer>> sets = collectionOf(SortedSet.class, INT);
    SortedSet<Integer> two = new TreeSet<>(List.of(1, 2));

    assertThatThrownBy(() -> decodeDamaged(sets, two, 2, Integer.MAX_VALUE))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("claims 2147483647 elements");
    assertThatThrownBy(() -> decodeDamaged(sets, two, 10, 1))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("[1] equals an earlier one");
  }
}
