package dev.mpirecords.it.models;

import static dev.mpirecords.it.models.Trips.copy;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.AfterReceive;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.it.models.ModelsTest.Individual;
import dev.mpirecords.type.MpiType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
@SuppressWarnings({"ReferenceEquality", "UnusedMethod"})
class SharedObjectsTest {
  private static final int MILLION = 1_000_000;

  @MpiSerializable(shared = true)
  static final class Link {
    int id;
    @Nullable Link next;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRingOrChainOfAMillionArrives(boolean isRing) {
    Link first = new Link();
    Link last = first;
    for (int id = 1; id < MILLION; id++) {
      last.next = new Link();
      last = last.next;
      last.id = id;
    }
    last.next = isRing ? first : null;
    Link received = copy(first);
    Link next = received;
    int inOrder = 0;
    for (; inOrder < MILLION && next != null && next.id == inOrder; next = next.next) {
      inOrder++;
    }
    assertThat(inOrder).isEqualTo(MILLION);
    assertThat(next).isSameAs(isRing ? received : null);
  }

  @MpiSerializable(shared = true)
  record Cons(int head, @Nullable Cons tail) {}

  @Test
  void aChainOfAMillionRecordsArrives() {
    Cons list = new Cons(1, null);
    for (int i = 2; i <= MILLION; i++) {
      list = new Cons(i, list);
    }
    long sum = 0;
    for (Cons next = copy(list); next != null; next = next.tail()) {
      sum += next.head();
    }
    assertThat(sum).isEqualTo(500_000_500_000L);
  }

  @Test
  void theBytesAndSchemaAreThoseOfTheManual() {
    Link first = new Link();
    Link second = new Link();
    first.id = 7;
    second.id = 8;
    first.next = second;
    second.next = first;
    MpiType<Link> type = MpiType.of(Link.class);
    byte[] bytes = type.encode(first);
    assertThat(HexFormat.of().formatHex(bytes, 12, bytes.length))
        .isEqualTo(
            "02000000" + "ffffffff080000000101000000" + "ffffffff070000000100000000" + "01000000");
    assertThat(Codec.of(type).schema()).startsWith("value: shared struct Link");
  }

  @Test
  void identityHoldsWithinOneValueAndEqualObjectsStayApart() {
    Cons one = new Cons(1, null);
    MpiType<List<Cons>> type = MpiType.of(Cons.class).list();
    byte[] bytes = type.encode(List.of(one, new Cons(1, null), one));
    List<Cons> received = type.decode(bytes);
    assertThat(received.getFirst())
        .isSameAs(received.get(2))
        .isNotSameAs(received.get(1))
        .isNotSameAs(type.decode(bytes).getFirst());
  }

  @MpiSerializable(shared = true)
  sealed interface Term {
    record Constant(int value) implements Term {}

    record Sum(Term left, Term right) implements Term {}
  }

  @MpiSerializable(shared = true)
  static final class Ring<T> {
    T value;
    Ring<T> next = this;
  }

  @Test
  void casesOfASealedTypeAndGenericClassesAreSharedToo() {
    Term two = new Term.Constant(2);
    Term.Sum sum = (Term.Sum) copy(MpiType.of(Term.class), new Term.Sum(two, two));
    assertThat(sum.left()).isEqualTo(two).isSameAs(sum.right());
    Ring<String> ring = new Ring<>();
    ring.value = "a";
    ring.next = new Ring<>();
    ring.next.value = "b";
    ring.next.next = ring;
    Ring<String> received = copy(SharedObjectsTest_RingMpi.type(MpiType.STRING), ring);
    assertThat(received.next.value).isEqualTo("b");
    assertThat(received.next.next).isSameAs(received);
  }

  @MpiSerializable(shared = true)
  record Team(String name, List<Player> players) {}

  @MpiSerializable(shared = true)
  record Player(Team team) {}

  @Test
  void aCycleThatCannotBeRebuiltIsNamedByTheSender() {
    Team team = new Team("a", new ArrayList<>());
    team.players().add(new Player(team));
    assertThatThrownBy(() -> MpiType.of(Team.class).encode(team))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContainingAll(
            "Team.players[0] -> Player.team -> the first Team", "no parameters");
  }

  @MpiSerializable(shared = true)
  static final class Club {
    Roster roster;
    int id;

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Club club && id == club.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  @MpiSerializable
  record Roster(Set<Club> partners) {
    Roster {
      partners = Set.copyOf(partners);
    }
  }

  @Test
  void aRecordThatCopiesASetInACycleIsAnErrorAndNotEmpty() {
    Club club = new Club();
    club.id = 1;
    club.roster = new Roster(Set.of(club));
    assertThatThrownBy(() -> copy(club))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("cycle through Roster.partners");
  }

  @MpiSerializable(shared = true)
  record Step(@Nullable Step next, String name) {}

  @Test
  void aBadFieldIsNamedByItsPathThroughSharedObjects() {
    assertThatThrownBy(() -> copy(new Step(new Step(new Step(null, null), "b"), "a")))
        .hasMessageStartingWith("Step.next.next.name is null");
    assertThatThrownBy(() -> MpiType.of(Link.class).allocate(1).close())
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("Link is shared");
  }

  @MpiSerializable(shared = true)
  static final class Town {
    String name;
    final Set<Town> roads = new HashSet<>();
    transient String key;
    transient List<String> neighbours = List.of();
    transient int calls;

    @AfterReceive
    private void rebuild() {
      key = name + "!";
      neighbours = roads.stream().map(town -> town.name).sorted().toList();
      calls++;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Town town && name.equals(town.name);
    }

    @Override
    public int hashCode() {
      return key == null ? 0 : key.hashCode();
    }
  }

  @Test
  void afterReceiveRunsOnceWhenTheCycleIsWholeAndSetsFindWhatItRehashed() {
    List<Town> towns = List.of(new Town(), new Town(), new Town());
    for (int i = 0; i < 3; i++) {
      towns.get(i).name = "t" + i;
    }
    towns.forEach(town -> town.roads.addAll(towns));
    List<Town> received = copy(MpiType.of(Town.class).list(), towns);
    for (Town town : received) {
      assertThat(town.calls).isOne();
      assertThat(town.neighbours).containsExactly("t0", "t1", "t2");
      assertThat(town.roads.containsAll(received)).isTrue();
    }
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void referencesThatWouldTakeYearsToHashAreRefused() {
    MpiType<Individual> type = MpiType.of(Individual.class);
    // A list has the bytes of a set, and needs no hash from the sender.
    byte[] bytes = type.list().encode(List.of(ModelsTest.youngestOf(90)));
    System.arraycopy(type.set().encode(Set.of()), 0, bytes, 0, 12);
    assertThatThrownBy(() -> type.set().decode(bytes))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("too long to hash");
  }

  @MpiSerializable(shared = true)
  record Keyed(int id, List<Keyed> parents) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Keyed keyed && id == keyed.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  @Test
  void recordsWithAHashOfTheirOwnOrAsValuesOfAMapHaveNoSuchLimit() {
    Keyed keyed = new Keyed(0, List.of());
    for (int id = 1; id < 90; id++) {
      keyed = new Keyed(id, List.of(keyed, keyed));
    }
    assertThat(copy(MpiType.of(Keyed.class).set(), Set.of(keyed))).containsExactly(keyed);
    MpiType<Individual> type = MpiType.of(Individual.class);
    Individual first = ModelsTest.youngestOf(1);
    Map<Individual, Individual> heirs =
        copy(MpiType.mapOf(type, type), Collections.singletonMap(first, ModelsTest.youngestOf(90)));
    assertThat(requireNonNull(heirs.get(first)).id()).isEqualTo(89);
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, 1, Integer.MAX_VALUE, Integer.MIN_VALUE})
  void aCountTypeOrReferenceOutOfRangeIsRefused(int wrong) {
    MpiType<Cons> type = MpiType.of(Cons.class);
    byte[] good = type.encode(new Cons(0, null));
    for (int offset : new int[] {12, 16, good.length - 4}) {
      byte[] bytes = good.clone();
      ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).putInt(offset, wrong);
      if (!Arrays.equals(bytes, good)) {
        assertThatThrownBy(() -> type.decode(bytes))
            .isInstanceOf(MpiValueException.class)
            .hasMessageContaining("damaged");
      }
    }
  }
}
