package dev.mpirecords.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Via;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.codec.Registry;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Pair;
import dev.mpirecords.type.StructDescriptor;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The records and classes that users write, with no MPI. */
@Tag("once")
@SuppressWarnings("ArrayRecordComponent") // Such records are never compared.
class ClassesTest {
  private static <T> T copy(MpiType<T> type, T value) {
    return type.decode(type.encode(value));
  }

  @Test
  void aParticleHasTheLayoutOfItsCStruct() {
    StructDescriptor layout = MpiType.of(Particle.class).descriptor();
    assertThat(layout.displacements()).containsExactly(0, 8, 32, 56, 60);
    assertThat(layout.blockLengths()).containsExactly(1, 1, 1, 1, 1);
    assertThat(List.of(layout.extent(), layout.size())).containsExactly(64L, 57L);
    assertThat(layout.memberNames()).containsExactly("id", "position", "velocity", "mass", "kind");
    assertThat(layout.memberTypes().get(1)).isSameAs(MpiType.of(Vec3.class));
  }

  abstract static class Entity<K> {
    private K key;
    protected transient int cached = -1;

    K key() {
      return key;
    }

    void key(K key) {
      this.key = key;
    }
  }

  @MpiSerializable
  static class Customer extends Entity<UUID> {
    private final ArrayList<String> orders = new ArrayList<>();
    HashMap<String, HashSet<Integer>> visits = new HashMap<>();
    Collection<? extends Vec3> places = new ArrayDeque<>(List.of(new Vec3(1, 2, 3)));

    private Customer() {}
  }

  @Test
  void inheritedPrivateAndFinalFieldsTravelAndTransientOnesDoNot() {
    Customer sent = new Customer();
    sent.key(new UUID(1, 2));
    sent.cached = 5;
    sent.orders.add("tea");
    sent.visits.put("May", new HashSet<>(Set.of(4)));
    Customer received = copy(MpiType.of(Customer.class), sent);
    assertThat(received.key()).isEqualTo(new UUID(1, 2));
    assertThat(received.cached).isEqualTo(-1);
    assertThat(received.orders).containsExactly("tea");
    assertThat(received.visits).isEqualTo(Map.of("May", Set.of(4)));
    assertThat(List.<Vec3>copyOf(received.places)).containsExactly(new Vec3(1, 2, 3));
  }

  @Test
  void aSubclassIsNotCutDownToItsParent() {
    assertThatThrownBy(() -> MpiType.of(Customer.class).encode(new Customer() {}))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("would arrive as a plain Customer");
  }

  @MpiSerializable(fields = {"high", "low", "weight"})
  static final class Range {
    private final int low;
    private final int high;
    private final double weight;
    final Thread maker = Thread.currentThread();

    private Range(int low, double w, int high) throws IOException {
      if (low > high) {
        throw new IOException("backwards");
      }
      this.low = low;
      this.high = high;
      weight = w;
    }
  }

  @Test
  void parametersAreMatchedByNameThenByType() throws IOException {
    MpiType<Range> type = MpiType.of(Range.class);
    Range range = copy(type, new Range(1, 0.5, 2));
    assertThat(List.of(range.low, range.high, range.weight)).isEqualTo(List.of(1, 2, 0.5));
    assertThat(type.descriptor().memberNames()).containsExactly("high", "low", "weight");
  }

  @MpiSerializable
  record Positive(@Length(2) int[] values) {
    Positive {
      if (values[0] <= 0) {
        throw new IllegalArgumentException("not positive");
      }
    }

    @Override
    public int[] values() {
      return values.clone();
    }
  }

  @Test
  void aCompactConstructorChecksWhatArrives() {
    try (MpiBuffer<Positive> zeros = MpiType.of(Positive.class).allocate(1)) {
      assertThat(zeros.type().descriptor().blockLengths()).containsExactly(2);
      assertThatThrownBy(() -> zeros.get(0))
          .isInstanceOf(MpiValueException.class)
          .hasMessageStartingWith("Positive ")
          .hasCauseInstanceOf(IllegalArgumentException.class);
    }
  }

  @MpiSerializable
  record Day(int sinceEpoch) {
    static Day of(LocalDate date) {
      return new Day((int) date.toEpochDay());
    }

    LocalDate toDate() {
      return LocalDate.ofEpochDay(sinceEpoch);
    }
  }

  @MpiSerializable(extent = 12)
  record Stay(@Via(Day.class) LocalDate booked, @Via(Day.class) @Length(2) LocalDate[] span) {}

  @MpiSerializable
  record Diary(Map<@Via(Day.class) LocalDate, String> entries) {}

  @Test
  void aClassTravelsAsItsStandIn() {
    LocalDate day = LocalDate.of(1970, 1, 3);
    Stay stay = copy(MpiType.of(Stay.class), new Stay(day, new LocalDate[] {day, day.plusDays(1)}));
    assertThat(stay.span()).containsExactly(day, LocalDate.of(1970, 1, 4));
    Diary diary = new Diary(Map.of(day, "rain"));
    assertThat(copy(MpiType.of(Diary.class), diary)).isEqualTo(diary);
    MpiType<Day> days = MpiType.of(Day.class);
    assertThat(days.decode(days.map(Day::toDate, Day::of).encode(day))).isEqualTo(new Day(2));
  }

  @MpiSerializable
  static final class Best<N extends Number & Comparable<N>> {
    private byte round;
    private N score;
  }

  @MpiSerializable
  record Node<T>(T value, List<Node<T>> children) {}

  @MpiSerializable
  sealed interface Result<T> {}

  record Ok<T>(T value) implements Result<T> {}

  sealed interface Failure<T> extends Result<T> {}

  @MpiSerializable
  record Failed<T>(String reason) implements Failure<T> {}

  @Test
  void genericTypesAreLaidOutForTheirArguments() {
    assertThat(ClassesTest_BestMpi.type(MpiType.SHORT).descriptor().displacements())
        .containsExactly(0, 2);
    MpiType<Best<Double>> type = ClassesTest_BestMpi.type(MpiType.DOUBLE);
    assertThat(type).isSameAs(ClassesTest_BestMpi.type(MpiType.DOUBLE));
    Best<Double> best = new Best<>();
    best.round = 2;
    best.score = 1.5;
    assertThat(copy(type, best)).matches(copy -> copy.round == 2 && copy.score == 1.5);
    Node<String> tree = new Node<>("a", List.of(new Node<>("b", List.of())));
    assertThat(copy(ClassesTest_NodeMpi.type(MpiType.STRING), tree)).isEqualTo(tree);
    List<Result<Integer>> results = List.of(new Ok<>(3), new Failed<>("no"));
    assertThat(copy(ClassesTest_ResultMpi.type(MpiType.INT).list(), results)).isEqualTo(results);
    assertThatThrownBy(() -> MpiType.of(Node.class))
        .hasMessageContaining("ClassesTest_NodeMpi.type(");
  }

  @MpiSerializable
  sealed interface Signal {}

  record Plain(int x) implements Signal {}

  @MpiSerializable
  record Both(int x) implements Signal {}

  enum Flag implements Signal {
    UP {},
    DOWN
  }

  @Test
  void theShorthandNeverGuessesBetweenACaseAndItsSealedType() {
    MpiType<Signal> type = MpiType.of(Signal.class);
    List<Signal> signals = List.of(new Plain(1), new Both(2), Flag.UP, Flag.DOWN);
    assertThat(copy(type.list(), signals)).isEqualTo(signals);
    assertThat((Object) Registry.typeOfRecord(new Plain(1))).isSameAs(type);
    assertThatThrownBy(() -> Registry.typeOfRecord(new Both(1)))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContainingAll(
            "send(ClassesTest_SignalMpi.TYPE, ", "send(ClassesTest_BothMpi.TYPE, ");
  }

  @MpiSerializable
  record Empty() {}

  @Test
  void aListOfEmptyRecordsKeepsItsLength() {
    MpiType<List<Empty>> type = MpiType.of(Empty.class).list();
    assertThat(Codec.of(type).framing().kind()).isEqualTo(Framing.Kind.ENCODED);
    assertThat(copy(type, Collections.nCopies(5, new Empty()))).hasSize(5);
  }

  @MpiSerializable
  record Staff(int size, Pair<Integer, Customer> head) {}

  @Test
  void aVariableSizeTypeNamesTheFieldThatMakesItSo() {
    assertThatThrownBy(() -> MpiType.of(Staff.class).allocate(1))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("because of Staff.head.second.orders");
  }
}
