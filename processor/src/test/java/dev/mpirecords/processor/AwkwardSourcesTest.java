package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources that are legal but trip up code generators. */
class AwkwardSourcesTest {
  private static final String COPY =
      "static <T> T copy(MpiType<T> type, T value) { return type.decode(type.encode(value)); }";

  @TempDir Path folder;

  @Test
  void awkwardNamesRoundTripInTheUnnamedPackageUnderATurkishLocale() throws Exception {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      Object result =
          new Build(folder)
              .with("View", "@MpiSerializable record View(int x) {}")
              .withFile(
                  "List.java",
                  "@dev.mpirecords.annotation.MpiSerializable record List(int size) {}")
              .withFile(
                  "String.java",
                  "@dev.mpirecords.annotation.MpiSerializable record String(long length) {}")
              .with("Memory", "@MpiSerializable record Memory(byte b, List list) {}")
              .with("Types", "@MpiSerializable enum Types { A, B }")
              .with(
                  "Names",
                  """
                  @MpiSerializable class Names {
                    int segment = 1, offset = 2, type = 3, $x = 4, größe = 5, id = 6, ID = 7, TYPE = 8;
                    long wait = 9, wait_ = 10;
                    int value = 11, field = 12, dev = 13, java = 14, e = 15, gapFree = 16, yield = 17;
                    Memory memory = new Memory((byte) 18, new List(19));
                    String text = new String(20);
                    Types kind = Types.B;
                    @Length(1) java.util.List<List> lists = Collections.singletonList(new List(21));
                  }
                  """)
              .with(
                  "Main",
                  """
                  class Main {
                    static Object run() {
                      try (var buffer = MpiType.of(Names.class).allocate(1)) {
                        buffer.set(0, new Names());
                        var view = NamesMpi.view(buffer, 0);
                        view.größe(view.id() * 10 + view.ID());
                        view.wait__(view.wait_() + view.yield_());
                        view.lists(0).size(view.$x());
                        var cursor = NamesMpi.cursor(buffer);
                        cursor.load(0);
                        cursor.offset = cursor.TYPE_ + cursor.java_ + cursor.dev_ + cursor.lists[0].size;
                        cursor.store();
                        Names n = buffer.get(0);
                        return n.größe + " " + n.wait + " " + n.memory + " " + n.text + " " + n.kind + " " + n.lists
                            + " " + copy(ViewMpi.TYPE, new View(3)) + " " + n.offset;
                      }
                    }
                  """
                      + COPY
                      + "}")
              .run("Main");
      assertThat(result)
          .isEqualTo(
              "67 27 Memory[b=18, list=List[size=19]] String[length=20] B [List[size=4]] View[x=3] 39");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void nestedTypesOfOneNameAreToldApart() throws Exception {
    Object result =
        new Build(folder)
            .with(
                "app.A",
                "public class A { private A() {} @MpiSerializable public record P(int x) {} }")
            .with("app.B", "class B { @MpiSerializable record P(double y, A.P other) {} }")
            .with(
                "app.List",
                "@MpiSerializable record List(java.util.List<String> items, java.lang.String name) {}")
            .with("app.String", "@MpiSerializable record String(int x) {}")
            .with(
                "app.Main",
                "class Main { static Object run() { return copy(MpiType.of(B.P.class), new B.P(1, new A.P(2))) + \" \""
                    + " + copy(ListMpi.TYPE, new List(Arrays.asList(new String(3)), \"n\")); }"
                    + COPY
                    + "}")
            .run("app.Main");
    assertThat(result).isEqualTo("P[y=1.0, other=P[x=2]] List[items=[String[x=3]], name=n]");
  }

  @Test
  void manyFieldsAndAMillionElementsFitTheirMethods() throws Exception {
    String components =
        IntStream.range(0, 250)
            .mapToObj(i -> (i % 2 == 0 ? "byte f" : "Integer f") + i)
            .collect(Collectors.joining(", "));
    String values =
        IntStream.range(0, 250)
            .mapToObj(i -> (i % 2 == 0 ? "(byte) " : "") + i)
            .collect(Collectors.joining(", "));
    Object result =
        new Build(folder)
            .with("Wide", "@MpiSerializable(extent = 1000) record Wide(" + components + ") {}")
            .with(
                "Tall",
                "@MpiSerializable record Tall(byte flag, @Length(1_000_000) double[] cells) {}")
            .with(
                "Main",
                "class Main { static Object run() { Wide wide = new Wide("
                    + values
                    + ");"
                    + " double[] cells = new Random(1).doubles(1_000_000).toArray();"
                    + " return wide.equals(copy(WideMpi.TYPE, wide))"
                    + " && Arrays.equals(cells, copy(TallMpi.TYPE, new Tall((byte) 1, cells)).cells()); }"
                    + COPY
                    + "}")
            .run("Main");
    assertThat(result).isEqualTo(true);
  }

  @Test
  void anyAnnotationNamedNullableCounts() throws Exception {
    Object result =
        new Build(folder)
            .withFile("old/Nullable.java", "package old; public @interface Nullable {}")
            .withFile(
                "use/Nullable.java",
                "package use; @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) public @interface Nullable {}")
            .with(
                "Gaps",
                "@MpiSerializable record Gaps(@old.Nullable String a, @use.Nullable String b, List<@use.Nullable Integer> c,"
                    + " int @use.Nullable [] d, @use.Nullable String[] e) {}")
            .with(
                "Main",
                "class Main { static Object run() { Gaps g = copy(GapsMpi.TYPE, new Gaps(null, null, Arrays.asList(1, null), null, new String[1]));"
                    + " return Arrays.asList(g.a(), g.b(), g.c(), g.d(), Arrays.asList(g.e())).toString(); }"
                    + COPY
                    + "}")
            .run("Main");
    assertThat(result).isEqualTo("[null, null, [1, null], null, [null]]");
  }

  /** Declares the types inside one class, and evaluates the expressions there. */
  private Object valuesOf(String types, String expressions) throws Exception {
    return new Build(folder)
        .with(
            "M",
            "class M {"
                + types
                + COPY
                + "static Object run() { return List.of("
                + expressions
                + ").toString(); } }")
        .run("M");
  }

  @Test
  void aTypeArgumentOfWhichNoValueTravelsNeedsNoType() throws Exception {
    Object result =
        valuesOf(
            """
            interface Entity<T> {}
            @MpiSerializable record Id<T extends Entity<T>>(long value) {}
            @MpiSerializable record Link<T extends Entity<T>>(Id<T> id) {}
            @MpiSerializable(extent = 16) record User(Id<User> id, Link<Order> last) implements Entity<User> {}
            @MpiSerializable record Order(Id<User> buyer, Id<?> any) implements Entity<Order> {}
            @MpiSerializable record Half<A, B>(Pair<Pair<B, B>, Byte> both) {}
            @MpiSerializable sealed interface Query<R> {}
            record Ping() implements Query<Void> {}
            record Get<R>(Half<Thread, Short> key) implements Query<R> {}
            @MpiSerializable record Batch(List<Query<?>> queries) {}
            """,
            """
            copy(M_UserMpi.TYPE, new User(new Id<>(1), new Link<Order>(new Id<Order>(2)))),
            M_OrderMpi.TYPE.descriptor().extent(),
            copy(M_BatchMpi.TYPE, new Batch(List.of(new Ping(),
                new Get<String>(new Half<>(new Pair<>(new Pair<>((short) 3, (short) 4), (byte) 5))))))
            """);
    assertThat(result)
        .isEqualTo(
            "[User[id=Id[value=1], last=Link[id=Id[value=2]]], 16, Batch[queries=[Ping[],"
                + " Get[key=Half[both=Pair[first=Pair[first=3, second=4], second=5]]]]]]");
  }

  @Test
  void aParameterThatOnlyLooksLikeAFieldDoesNotChangeIt() throws Exception {
    Object result =
        valuesOf(
            """
            @MpiSerializable static class Dice {
              private final long state;
              String name;
              private final Set<String> tags;
              Dice(long seed, String suffix, Set<String> labels) {
                state = seed * 31;
                name = "d" + suffix;
                tags = new TreeSet<>(labels);
              }
              String show() { return state + " " + name + " " + tags.getClass().getSimpleName(); }
            }
            """,
            "copy(M_DiceMpi.TYPE, new Dice(2, \"6\", Set.of(\"fair\"))).show()");
    assertThat(result).isEqualTo("[62 d6 TreeSet]");
  }

  @Test
  void aSubclassKeepsWhatItsSuperclassesSayAboutTheirFields() throws Exception {
    Object result =
        valuesOf(
            """
            @MpiSerializable(fields = {"b", "a"}) static class Parent { int a; long b; Thread owner; }
            static class Middle extends Parent { short c; }
            @MpiSerializable static class Child extends Middle { byte d; }
            @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) @interface Nullable {}
            static class Slot<T> { @Nullable T content; }
            @MpiSerializable static class TextSlot extends Slot<String> {}
            """,
            "M_ChildMpi.TYPE.descriptor().memberNames(), copy(M_TextSlotMpi.TYPE, new TextSlot()).content == null");
    assertThat(result).isEqualTo("[[b, a, c, d], true]");
  }

  @Test
  void containersKeepTheirDeclaredClassesAndAnnotations() throws Exception {
    Object result =
        valuesOf(
            """
            @MpiSerializable record Row(@Length(2) ArrayList<Double> cells, @Length(2) List<@Length(3) ? extends String> codes) {}
            @MpiSerializable record Bins(Collection<Integer>[] bins) {}
            @SuppressWarnings({"rawtypes", "unchecked"}) static Bins bins() { return new Bins(new Collection[0]); }
            """,
            """
            M_RowMpi.TYPE.descriptor().memberTypes(), Arrays.toString(M_RowMpi.TYPE.descriptor().blockLengths()),
            copy(M_BinsMpi.TYPE, bins()).bins().getClass().getSimpleName()
            """);
    assertThat(result).isEqualTo("[[double, C char], [2, 6], Collection[]]");
  }

  @Test
  void stringsAndBoxesMayHaveStandIns() throws Exception {
    Object result =
        valuesOf(
            """
            @MpiSerializable record Initial(char letter) {
              Initial(String text) { this(text.charAt(0)); }
              String text() { return letter + "."; }
            }
            @MpiSerializable record Small(byte value) {
              static Small of(Long wide) { return new Small(wide.byteValue()); }
              Long wide() { return (long) value; }
            }
            @MpiSerializable record Person(@Via(Initial.class) String name, @Via(Small.class) @Length(1) List<Long> ages) {}
            """,
            """
            copy(M_PersonMpi.TYPE, new Person("Q.", List.of(7L))),
            Arrays.stream(M_PersonMpi.View.class.getMethods()).anyMatch(method -> method.getName().equals("ages") && method.getReturnType() == long.class)
            """);
    assertThat(result).isEqualTo("[Person[name=Q., ages=[7]], false]");
  }

  @Test
  void aRecordInsideAMethodIsToldToMove() throws Exception {
    Object result =
        valuesOf(
            """
            static String complaint() {
              @MpiSerializable record Local(int x) {}
              try { return MpiType.of(Local.class).toString(); }
              catch (dev.mpirecords.error.MpiUsageException e) { return e.getMessage(); }
            }
            """,
            "complaint()");
    assertThat(result)
        .asString()
        .contains("Local is declared inside a method", "member of a class");
  }
}
