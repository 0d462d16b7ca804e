package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each case is a class with a method {@code run}, and has a class loader of its own. */
class ExistingTypesTest {
  private static final String SOURCE =
      """
      import java.math.*;
      import java.time.*;

      public class Cases {
        private Cases() {}

        static <T> T copy(MpiType<T> type, T value) { return type.decode(type.encode(value)); }

        static String failureOf(Runnable call) {
          try {
            call.run();
            return "no failure";
          } catch (dev.mpirecords.error.MpiException e) {
            return e.getMessage();
          }
        }

        enum Kind {
          PING(Cases_MessageMpi.TYPE);
          final MpiType<Message> type;
          Kind(MpiType<Message> type) { this.type = type; }
        }
        @MpiSerializable record Message(Kind kind, int id) {}
        static class EnumFirst {
          static Object run() { return copy(Kind.PING.type, new Message(Kind.PING, 1)).toString(); }
        }
        static class TypeFirst {
          static Object run() { return Cases_MessageMpi.TYPE == Kind.PING.type; }
        }

        static class Base<T> {
          List<@Nullable T> items = new ArrayList<>();
          Map<String, Set<@Nullable T>> groups = new HashMap<>();
        }
        @MpiSerializable static class Names extends Base<String> {}
        static class Plain<T> { List<T> items = new ArrayList<>(); T first; }
        static class Middle<U> extends Plain<@Nullable U> {}
        @MpiSerializable static class Counts extends Middle<Integer> {}
        @MpiSerializable static class Marked extends Plain<@Nullable Integer> {}
        static class Inherited {
          static Object run() {
            Names names = new Names();
            names.items.addAll(Arrays.asList("a", null));
            names.groups.put("g", Collections.singleton(null));
            names = copy(Cases_NamesMpi.TYPE, names);
            Counts counts = new Counts();
            counts.items.add(null);
            counts.first = 1;
            return "" + names.items + names.groups + copy(Cases_CountsMpi.TYPE, counts).items
                + copy(Cases_MarkedMpi.TYPE, new Marked()).first;
          }
        }
        static class Flat {
          @MpiSerializable record Names(List<String> items, Map<String, Set<String>> groups) {}
          static Object run() {
            Cases.Names names = new Cases.Names();
            names.items.add("a");
            return Arrays.equals(
                Cases_NamesMpi.TYPE.encode(names),
                Cases_Flat_NamesMpi.TYPE.encode(new Names(List.of("a"), Map.of())));
          }
        }

        @MpiSerializable record Cents(int value) {
          Cents(BigDecimal money) { this(money.movePointRight(2).intValueExact()); }
          BigDecimal money() { return BigDecimal.valueOf(value, 2); }
        }
        @MpiSerializable record ByLength(List<String> words) {
          ByLength(TreeSet<String> sorted) { this(List.copyOf(sorted)); }
          TreeSet<String> sorted() {
            TreeSet<String> sorted = new TreeSet<>(Comparator.comparing(String::length));
            sorted.addAll(words);
            return sorted;
          }
        }
        @MpiSerializable record Till(
            @Via(Cents.class) BigDecimal total,
            @Via(Cents.class) Deque<BigDecimal> coins,
            SortedMap<@Via(Cents.class) BigDecimal, LocalDate> prices,
            @Via(ByLength.class) TreeSet<String> words) {}
        static class StandIns {
          static Object run() {
            return copy(Cases_TillMpi.TYPE, new Till(
                BigDecimal.ONE,
                new ArrayDeque<>(List.of(BigDecimal.TWO)),
                new TreeMap<>(Map.of(BigDecimal.TEN, LocalDate.EPOCH)),
                new ByLength(List.of("aa", "b")).sorted())).toString();
          }
        }

        @MpiSerializable static class Frozen { final int id; Frozen() { id = 0; } }
        @MpiSerializable(shared = true) static class Served {
          final int id;
          final String name;
          Served() { this(0, ""); }
          Served(int id, String name) { this.id = id; this.name = name; }
        }
        @MpiSerializable static class Refilled { final List<String> names = new ArrayList<>(); }

        @MpiSerializable record Log(String name, Date when) {}
        static class Timestamps {
          static Object run() {
            return failureOf(() -> Cases_LogMpi.TYPE.encode(new Log("", new java.sql.Timestamp(1))));
          }
        }
      }
      """;

  private static Path classes;

  @BeforeAll
  static void compile(@TempDir Path folder) {
    classes = new Build(folder).with("Cases", SOURCE).compile();
  }

  private static Object run(String name) throws Exception {
    return Build.run("Cases$" + name, classes);
  }

  @Test
  void anEnumConstantHoldsTheTypeOfARecordThatContainsItWhicheverIsUsedFirst() throws Exception {
    assertThat(run("EnumFirst")).isEqualTo("Message[kind=PING, id=1]");
    assertThat(run("TypeFirst")).isEqualTo(true);
  }

  @Test
  void anInheritedCollectionOfANullableTypeParameterHoldsNull() throws Exception {
    assertThat(run("Inherited")).isEqualTo("[a, null]{g=[null]}[null]null");
  }

  @Test
  void withoutANullItHasTheBytesAndFingerprintOfAPlainOne() throws Exception {
    assertThat(run("Flat")).isEqualTo(true);
  }

  @Test
  void aStandInWinsOverTheBuiltInType() throws Exception {
    assertThat(run("StandIns"))
        .isEqualTo("Till[total=1.00, coins=[2.00], prices={10.00=1970-01-01}, words=[b, aa]]");
  }

  /** From JDK 26, making that handle is what warns. */
  @Test
  void onlyAClassThatNoConstructorServesLoadsWithAHandleThatSetsAFinalField() {
    assertThat(classes.resolve("Cases_FrozenMpi.java")).content().contains("ACCESS.setter(");
    assertThat(classes.resolve("Cases_ServedMpi.java")).content().doesNotContain("ACCESS.setter(");
    assertThat(classes.resolve("Cases_RefilledMpi.java"))
        .content()
        .doesNotContain("ACCESS.setter(");
  }

  @Test
  void aTimestampInADateFieldIsRefusedByItsPath() throws Exception {
    assertThat(run("Timestamps")).asString().startsWith("Log.when is a java.sql.Timestamp");
  }
}
