package dev.mpirecords.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.type.spi.Types;
import java.util.AbstractCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Each change is made by the element's own conversion, at a known point of the writing. */
@SuppressWarnings("JdkObsolete") // Users have every kind of collection.
class ChangingCollectionsTest {
  private static final List<Integer> MEMBERS = List.of(10, 20, 30, 40);

  private final List<Runnable> atTwenty = new ArrayList<>();
  private final MpiType<Integer> fixed = MpiType.INT.map(Function.identity(), this::passing);
  private final MpiType<Integer> variable =
      MpiType.STRING.map(Integer::valueOf, number -> passing(number).toString());

  private Integer passing(Integer number) {
    if (number == 20 && !atTwenty.isEmpty()) {
      atTwenty.removeLast().run();
    }
    return number;
  }

  private <T> T copy(MpiType<?> type, T value, Runnable change) {
    atTwenty.add(change);
    MpiType<T> typed = Types.cast(type);
    byte[] bytes = typed.encode(value);
    assertThat(atTwenty).isEmpty();
    return typed.decode(bytes);
  }

  /** The same values as a message holds them, which at top level is not the encoded form. */
  private <T> T send(MpiType<?> type, T value, Runnable change) {
    atTwenty.add(change);
    var framing = Codec.of(Types.<T>cast(type)).framing();
    List<T> received = new ArrayList<>();
    framing.store(
        value,
        true,
        (staging, count) -> {
          received.add(framing.load(staging.memory(), 0, count, true));
          staging.release();
        });
    return received.getFirst();
  }

  private List<MpiType<?>> listTypes() {
    return List.of(
        fixed.list(),
        variable.list(),
        Types.list(fixed, MEMBERS.size()),
        Types.list(variable, MEMBERS.size()),
        Types.collection(fixed));
  }

  private static void assertRefused(ThrowingCallable write) {
    assertThatExceptionOfType(MpiValueException.class)
        .isThrownBy(write)
        .withMessageContainingAll("changed while it was written", "Send a copy");
  }

  private static void rotate(List<Integer> list) {
    list.removeFirst();
    list.add(50);
  }

  @Test
  void aConcurrentSetThatGrowsKeepsTheMembersThatWereThereAllAlong() {
    for (Set<Integer> set :
        List.<Set<Integer>>of(
            new ConcurrentSkipListSet<>(),
            ConcurrentHashMap.newKeySet(64),
            Collections.newSetFromMap(new ConcurrentSkipListMap<>()),
            new CopyOnWriteArraySet<>(),
            Collections.synchronizedSet(new TreeSet<>()))) {
      set.addAll(MEMBERS);
      assertThat(copy(Types.set(fixed), set, () -> set.add(35))).containsAll(MEMBERS);
      assertThat(send(Types.set(variable), set, () -> set.add(36))).containsAll(MEMBERS);
    }
  }

  @Test
  void aConcurrentSetBehindAViewInsideAListKeepsThemToo() {
    Set<Integer> set = new ConcurrentSkipListSet<>(MEMBERS);

    assertThat(
            send(
                    Types.set(fixed).list(),
                    List.of(Collections.unmodifiableSet(set)),
                    () -> set.add(35))
                .getFirst())
        .containsAll(MEMBERS);
  }

  @Test
  void aConcurrentQueueThatShrinksArrivesWithTheRest() {
    Collection<Integer> queue = new ConcurrentLinkedDeque<>(MEMBERS);

    assertThat(copy(Types.collection(fixed), queue, () -> queue.remove(40))).contains(10, 20, 30);
  }

  @Test
  void aListThatIsMadeForSeveralThreadsArrivesAsItWas() {
    for (UnaryOperator<List<Integer>> kind :
        List.<UnaryOperator<List<Integer>>>of(
            CopyOnWriteArrayList::new,
            Vector::new,
            list -> Collections.synchronizedList(new ArrayList<>(list)))) {
      for (MpiType<?> type : listTypes()) {
        List<Integer> encoded = kind.apply(MEMBERS);
        assertThat(copy(type, encoded, () -> encoded.addFirst(5))).isEqualTo(MEMBERS);
        List<Integer> sent = kind.apply(MEMBERS);
        assertThat(send(type, sent, () -> rotate(sent))).isEqualTo(MEMBERS);
      }
    }
  }

  @Test
  void anyOtherListThatChangesIsRefusedEvenIfItsSizeStays() {
    for (UnaryOperator<List<Integer>> kind :
        List.<UnaryOperator<List<Integer>>>of(
            ArrayList::new, LinkedList::new, list -> new ArrayList<>(list).subList(0, 4))) {
      for (MpiType<?> type : listTypes()) {
        List<Integer> grown = kind.apply(MEMBERS);
        assertRefused(() -> copy(type, grown, () -> grown.addFirst(5)));
        List<Integer> rotated = kind.apply(MEMBERS);
        assertRefused(() -> send(type, rotated, () -> rotate(rotated)));
      }
    }
  }

  @Test
  void anyOtherCollectionOrMapThatChangesIsRefused() {
    for (Supplier<Collection<Integer>> kind :
        List.<Supplier<Collection<Integer>>>of(HashSet::new, TreeSet::new, ArrayDeque::new)) {
      Collection<Integer> values = kind.get();
      values.addAll(MEMBERS);
      assertRefused(() -> copy(Types.collection(fixed), values, () -> values.add(35)));
    }
    Map<Integer, Integer> map = new HashMap<>(Map.of(10, 0, 20, 0, 30, 0));
    assertRefused(() -> copy(MpiType.mapOf(fixed, MpiType.INT), map, () -> map.put(35, 0)));
  }

  @Test
  void aCollectionThatHidesItsConcurrencyIsRefusedEvenIfItsSizeStays() {
    Set<Integer> set = new ConcurrentSkipListSet<>(MEMBERS);
    Collection<Integer> view =
        new AbstractCollection<>() {
          @Override
          public Iterator<Integer> iterator() {
            return set.iterator();
          }

          @Override
          public int size() {
            return set.size();
          }
        };
    Runnable swap =
        () -> {
          set.remove(10);
          set.add(35);
        };

    assertRefused(() -> copy(Types.collection(fixed), view, swap));
  }

  @Test
  void aKeyThatLeavesAConcurrentTableAndComesBackArrivesOnce() {
    // These share a bin, at whose end a key that comes back is put.
    List<Integer> keys = List.of(20, 20 + 1024, 20 + 2048);
    ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
    Runnable comeBack = () -> map.put(20, map.remove(20));

    keys.forEach(key -> map.put(key, 0));
    assertThat(copy(MpiType.mapOf(fixed, MpiType.INT), (Map<Integer, Integer>) map, comeBack))
        .containsOnlyKeys(keys);
    map.clear();
    keys.forEach(key -> map.put(key, 0));
    assertThat(copy(Types.set(fixed), (Set<Integer>) map.keySet(), comeBack))
        .containsExactlyInAnyOrderElementsOf(keys);
  }
}
