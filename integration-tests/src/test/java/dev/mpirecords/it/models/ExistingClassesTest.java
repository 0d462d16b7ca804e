package dev.mpirecords.it.models;

import static dev.mpirecords.it.models.Trips.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.annotation.AfterReceive;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Via;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Classes that were written with no thought of MPI. */
@Tag("once")
@SuppressWarnings("UnusedMethod") // Generated code calls them.
class ExistingClassesTest {
  @MpiSerializable
  static final class Heading {
    private final double angle;
    private long seed;

    Heading(double angle, long seed) {
      this.angle = Math.toRadians(angle);
      this.seed = seed ^ 0x5DEECE66DL;
    }
  }

  @MpiSerializable
  static final class Label {
    private final String text;
    private final int[] digits;
    private final List<String> path;
    private final List<String> tags;

    Label(String text, int[] digits, List<String> path, List<String> tags) {
      this.text = "<" + text + ">";
      this.digits = digits.clone();
      this.digits[0]++;
      this.path = new ArrayList<>(path.reversed());
      this.tags = List.copyOf(tags);
    }
  }

  @Test
  void fieldsArriveAsTheyWereSentWhateverTheConstructorDoes() {
    Heading heading = copy(new Heading(180, 0));
    assertThat(heading.angle).isEqualTo(Math.PI);
    assertThat(heading.seed).isEqualTo(0x5DEECE66DL);
    try (MpiBuffer<Heading> buffer = MpiType.of(Heading.class).allocate(1)) {
      buffer.set(0, heading);
      assertThat(buffer.get(0).angle).isEqualTo(Math.PI);
    }
    Label label = copy(new Label("a", new int[] {1}, List.of("x", "y"), List.of("t")));
    assertThat(label.text).isEqualTo("<a>");
    assertThat(label.digits).containsExactly(2);
    assertThat(label.path).containsExactly("y", "x");
    assertThat(label.tags).containsExactly("t").isUnmodifiable();
  }

  @MpiSerializable
  @SuppressWarnings("IdentifierName")
  static final class Range {
    private final int _low;
    private final int mHigh;
    private final int m_step;

    Range(int step, int high, int low) {
      _low = low;
      mHigh = high;
      m_step = step;
      if (low > high || step != 5) {
        throw new IllegalArgumentException();
      }
    }
  }

  @Test
  void prefixedFieldsMatchTheirParameters() {
    Range range = copy(new Range(5, 2, 1));
    assertThat(List.of(range._low, range.mHigh, range.m_step)).containsExactly(1, 2, 5);
  }

  @MpiSerializable
  static final class Catalogue {
    static final List<String> DEFAULTS = new ArrayList<>(List.of("default"));
    static final Comparator<String> BY_LENGTH = Comparator.comparingInt(String::length);

    final Map<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Collection<String> unique = new HashSet<>(Set.of("initial"));
    final Map<String, Integer> recent = new LinkedHashMap<>(16, 0.75f, true);
    final List<String> locked = Collections.synchronizedList(new ArrayList<>());
    final BlockingQueue<String> inbox = new ArrayBlockingQueue<>(2);
    final PriorityQueue<String> jobs = new PriorityQueue<>(BY_LENGTH);
    List<String> options = DEFAULTS;
    List<String> frozen = List.of();
    SortedSet<String> sorted = new TreeSet<>();
    Queue<String> queue = new ArrayDeque<>();
    BlockingQueue<String> bounded = new LinkedBlockingQueue<>();
  }

  @Test
  void aCollectionThatTheClassMakesKeepsItsClassAndBehaviour() {
    Catalogue sent = new Catalogue();
    sent.names.put("alpha", "a");
    sent.unique.clear();
    sent.unique.add("x");
    sent.recent.put("a", 1);
    sent.recent.put("b", 2);
    sent.locked.add("l");
    sent.inbox.add("i");
    sent.jobs.addAll(List.of("aaa", "zz"));
    Catalogue received = copy(sent);
    assertThat(received.names.get("ALPHA")).isEqualTo("a");
    assertThat(received.unique).isInstanceOf(HashSet.class).containsExactly("x");
    assertThat(received.recent.get("a")).isOne();
    assertThat(received.recent.keySet()).containsExactly("b", "a");
    assertThat(received.locked).hasSameClassAs(sent.locked).containsExactly("l");
    assertThat(received.inbox).isInstanceOf(ArrayBlockingQueue.class).containsExactly("i");
    assertThat(received.jobs.remove()).isEqualTo("zz");
    assertThat(received.jobs.comparator()).isSameAs(Catalogue.BY_LENGTH);
  }

  @Test
  void aCollectionThatTheSenderReplacedArrivesAsTheReplacement() {
    Catalogue sent = new Catalogue();
    sent.options = List.of("mine");
    sent.frozen = new ArrayList<>(List.of("thawed"));
    sent.unique = List.of("twice", "twice");
    sent.sorted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    sent.queue = new PriorityQueue<>();
    sent.bounded = new LinkedBlockingQueue<>(3);
    Catalogue received = copy(sent);
    assertThat(received.options).containsExactly("mine");
    assertThat(Catalogue.DEFAULTS).containsExactly("default");
    assertThat(received.frozen).containsExactly("thawed");
    assertThat(received.unique).containsExactly("twice", "twice");
    assertThat(received.sorted.comparator()).isSameAs(String.CASE_INSENSITIVE_ORDER);
    assertThat(received.queue).isInstanceOf(PriorityQueue.class);
    assertThat(received.bounded.remainingCapacity()).isEqualTo(3);
  }

  @Test
  void aComparatorThatANewObjectWouldNotHaveIsRefusedByTheSender() {
    Catalogue sent = new Catalogue();
    sent.sorted = new TreeSet<>(Catalogue.BY_LENGTH);
    assertThatThrownBy(() -> MpiType.of(Catalogue.class).encode(sent))
        .isInstanceOf(MpiValueException.class)
        .hasMessageStartingWith("Catalogue.sorted has a comparator of its own");
  }

  @MpiSerializable
  static final class Headers {
    final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Headers(Map<String, String> values) {
      this.values.putAll(values);
    }
  }

  @MpiSerializable
  static final class Stock {
    final Map<String, Integer> counts = new HashMap<>();
    final Map<String, Integer> view = Collections.unmodifiableMap(counts);
    final Set<String> keys = counts.keySet();
  }

  @Test
  void aCollectionThatAConstructorFillsAndAViewOfAnotherFieldStay() {
    assertThat(copy(new Headers(Map.of("Host", "a"))).values.get("HOST")).isEqualTo("a");
    Stock sent = new Stock();
    Stock empty = copy(sent);
    empty.counts.put("c", 3000);
    assertThat(empty.view).containsOnlyKeys("c");
    sent.counts.put("a", 1000);
    Stock stock = copy(sent);
    stock.counts.put("b", 2);
    assertThat(stock.view).containsOnlyKeys("a", "b");
    assertThat(stock.keys).containsOnly("a", "b");
  }

  @MpiSerializable(shared = true)
  static final class Bag<T> {
    final Map<String, Bag<T>> inner = new HashMap<>();
    final Collection<Bag<T>> all = inner.values();
    final Set<T> items = new TreeSet<>();
    final List<T> fixed = Collections.unmodifiableList(new ArrayList<>());
  }

  @Test
  void soDoTheyInACycleOfAGenericClass() {
    Bag<String> sent = new Bag<>();
    sent.inner.put("self", sent);
    sent.items.addAll(List.of("b", "a"));
    Bag<String> bag = copy(ExistingClassesTest_BagMpi.type(MpiType.STRING), sent);
    bag.inner.put("again", bag);
    assertThat(bag.all).containsExactly(bag, bag);
    assertThat(bag.items).isInstanceOf(TreeSet.class).containsExactly("a", "b");
    assertThat(bag.fixed).isUnmodifiable();
  }

  @MpiSerializable
  static final class Ints extends AbstractList<Integer> {
    private int[] values = {};

    @Override
    public Integer get(int index) {
      return values[index];
    }

    @Override
    public int size() {
      return values.length;
    }
  }

  @Test
  void aListOfPrimitivesArrivesWithItsMembers() {
    Ints ints = new Ints();
    ints.values = new int[] {4, 5};
    assertThat(copy(ints)).containsExactly(4, 5);
  }

  @SuppressWarnings("serial")
  static final class Settings extends HashMap<String, String> {
    String origin = "none";
  }

  @MpiSerializable
  record SettingsForm(String origin, Map<String, String> entries) {
    SettingsForm(Settings settings) {
      this(settings.origin, settings);
    }

    Settings toSettings() {
      Settings settings = new Settings();
      settings.origin = origin;
      settings.putAll(entries);
      return settings;
    }
  }

  @MpiSerializable
  static final class Series extends AbstractList<Integer> {
    private final List<Integer> values = new ArrayList<>();
    String unit = "none";

    @Override
    public Integer get(int index) {
      return values.get(index);
    }

    @Override
    public void add(int index, Integer value) {
      values.add(index, value);
    }

    @Override
    public int size() {
      return values.size();
    }
  }

  @MpiSerializable
  static final class Run {
    final Series times = new Series();

    @Via(SettingsForm.class)
    @Nullable Settings settings = new Settings();

    @Nullable SortedSet<String> names = new TreeSet<>(Catalogue.BY_LENGTH);
  }

  @MpiSerializable
  static final class Chart {
    final Series times = new Series();

    Chart(Series times) {
      this.times.addAll(times);
    }
  }

  @Test
  void aCollectionClassOfTheUsersKeepsItsOtherFields() {
    Run run = new Run();
    run.times.add(7);
    run.times.unit = "ms";
    run.settings.origin = "file";
    Run received = copy(run);
    assertThat(received.times).containsExactly(7);
    assertThat(received.times.unit).isEqualTo("ms");
    assertThat(received.settings.origin).isEqualTo("file");

    Chart chart = new Chart(run.times);
    chart.times.unit = "s";
    assertThat(copy(chart).times.unit).isEqualTo("s");
  }

  @Test
  void aNullableFieldKeepsTheComparatorOfItsClass() {
    Run run = new Run();
    run.names.addAll(List.of("aaa", "zz"));
    assertThat(copy(run).names).containsExactly("zz", "aaa");
    run.names = null;
    assertThat(copy(run).names).isNull();
  }

  @MpiSerializable
  static final class Unit {
    static final Unit METRE = new Unit(1);

    private int code;

    private Unit(int code) {
      this.code = code;
    }

    private Object readResolve() {
      return code == 1 ? METRE : this;
    }
  }

  @Test
  void aSingletonWithReadResolveIsItsInstance() {
    assertThat(copy(Unit.METRE)).isSameAs(Unit.METRE);
    List<Unit> units = copy(MpiType.of(Unit.class).list(), List.of(Unit.METRE, new Unit(2)));
    assertThat(units.getFirst()).isSameAs(Unit.METRE);
    assertThat(units.getLast().code).isEqualTo(2);
  }

  @MpiSerializable
  static final class Scale {
    static final Scale ONE = new Scale(1);

    int factor;

    Scale(int factor) {
      this.factor = factor;
    }

    private Object readResolve() {
      return factor == 1 ? ONE : this;
    }
  }

  @MpiTest(ranks = 1)
  void receiveIntoOverwritesObjectsWithReadResolveButNeverTheirSingleton(Communicator world) {
    MpiType<Scale> type = MpiType.of(Scale.class);
    Scale own = new Scale(5);
    Scale[] targets = {own, Scale.ONE, new Scale(6)};
    Request<?> sent =
        world.sendAsync(type.array(), new Scale[] {new Scale(2), new Scale(3), Scale.ONE}, 0, 0);
    world.receiveInto(type.array(), targets, 0, 0);
    sent.await();

    assertThat(targets).extracting(scale -> scale.factor).containsExactly(2, 3, 1);
    assertThat(targets[0]).isSameAs(own);
    assertThat(targets[2]).isSameAs(Scale.ONE);

    sent = world.sendAsync(type, new Scale(7), 0, 0);
    assertThatThrownBy(() -> world.receiveInto(type, Scale.ONE, 0, 0))
        .hasMessageContaining("readResolve");
    world.receiveInto(type, own, 0, 0);
    sent.await();
    assertThat(List.of(own.factor, Scale.ONE.factor)).containsExactly(7, 1);
  }

  @MpiSerializable
  static final class Gauge {
    Scale scale = Scale.ONE;

    @Length(1)
    Scale[] spares = {Scale.ONE};
  }

  @MpiTest(ranks = 1)
  void receiveIntoReplacesASingletonInAField(Communicator world) {
    MpiType<Gauge> type = MpiType.of(Gauge.class);
    Gauge source = new Gauge();
    source.scale = new Scale(2);
    source.spares[0] = new Scale(3);
    Gauge target = new Gauge();
    Request<?> sent = world.sendAsync(type, source, 0, 0);
    world.receiveInto(type, target, 0, 0);
    sent.await();

    assertThat(List.of(target.scale.factor, target.spares[0].factor, Scale.ONE.factor))
        .containsExactly(2, 3, 1);
  }

  static class Indexed {
    final transient List<String> calls = new ArrayList<>();

    @AfterReceive
    private void first() {
      calls.add("superclass");
    }
  }

  @MpiSerializable
  static final class Book extends Indexed {
    List<Book> parts = new ArrayList<>();
    int pages;
    transient int total;

    @AfterReceive
    void count() throws IOException {
      if (pages < 0) {
        throw new IOException("negative");
      }
      total = pages + parts.stream().mapToInt(part -> part.total).sum();
      calls.add("own");
    }
  }

  @MpiSerializable
  static final class Square {
    int side;
    transient int area;

    @AfterReceive
    void measure() {
      area = side * side;
    }
  }

  @Test
  void afterReceiveRunsOnPartsAndSuperclassesFirst() {
    Book book = new Book();
    book.pages = 1;
    book.parts.add(new Book());
    book.parts.getFirst().pages = 20;
    Book received = copy(book);
    assertThat(received.total).isEqualTo(21);
    assertThat(received.calls).containsExactly("superclass", "own");
    Square square = new Square();
    square.side = 3;
    assertThat(copy(square).area).isEqualTo(9);
    assertThat(copy(MpiType.of(Square.class).list(), List.of(square)).getFirst().area).isEqualTo(9);
  }

  @Test
  void whatAfterReceiveThrowsIsTheCause() {
    Book book = new Book();
    book.pages = -1;
    assertThatThrownBy(() -> copy(book))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("@AfterReceive method of Book")
        .hasCauseInstanceOf(IOException.class);
  }

  @MpiSerializable
  sealed interface Living permits Animal, Dog {}

  @MpiSerializable
  static sealed class Animal implements Living permits Dog {
    int legs;
  }

  static final class Dog extends Animal implements Living {
    int tricks;
  }

  @Test
  void theAdviceOnASubclassOfAConcreteSealedClassCanBeFollowed() {
    Dog dog = new Dog();
    dog.tricks = 3;
    assertThatThrownBy(() -> MpiType.of(Animal.class).list().encode(List.of(dog)))
        .hasMessageContaining("sealed interface that they all implement, or make Animal abstract");
    List<Living> received = copy(MpiType.of(Living.class).list(), List.of(new Animal(), dog));
    assertThat(received.getFirst()).isExactlyInstanceOf(Animal.class);
    assertThat(((Dog) received.getLast()).tricks).isEqualTo(3);
  }
}
