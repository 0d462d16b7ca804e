package user;

import static dev.mpirecords.annotation.Reduction.*;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.MpiValue;
import dev.mpirecords.annotation.Nullable;
import dev.mpirecords.annotation.Reduce;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.annotation.Via;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.Pair;
import java.time.*;
import java.util.*;

/** Every kind of type that the release takes. */
final class Models {
  @MpiSerializable(extent = 40)
  record Numbers(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

  @MpiSerializable(packed = true)
  record Unsigneds(@Unsigned byte b, @Unsigned short s, @Unsigned int i, @Unsigned long l) {}

  @MpiSerializable
  record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long l, Float f, Double d) {}

  @MpiSerializable
  record BuiltIn(FloatComplex f, DoubleComplex d, UUID id, Instant when, Duration span) {}

  enum Side {
    BUY,
    SELL
  }

  @MpiSerializable
  enum Phase {
    SOLID(10),
    LIQUID(-20);

    @MpiValue private final byte code;

    Phase(int code) {
      this.code = (byte) code;
    }
  }

  @MpiSerializable(fields = {"y", "x"})
  record Point(double x, float y) {}

  @MpiSerializable
  record Bounded(
      Side side,
      Phase phase,
      Point at,
      @Length(8) String name,
      @Length({2, 4}) String[] tags,
      @Length(2) boolean[] flags,
      @Length({2, 2}) double[][] grid,
      @Length(2) Point[] ends,
      @Length(2) List<Integer> counts) {}

  @MpiSerializable
  record Day(int year, short ofYear) {
    static Day of(LocalDate date) {
      return new Day(date.getYear(), (short) date.getDayOfYear());
    }

    LocalDate date() {
      return LocalDate.ofYearDay(year, ofYear);
    }
  }

  @MpiSerializable
  record Dated(@Via(Day.class) LocalDate day) {}

  @MpiSerializable
  record Both<A, B>(A first, B second) {}

  @MpiSerializable
  record Id<T>(long value) {}

  @MpiSerializable
  record Generics(Both<Byte, Point> fixed, Pair<String, List<Long>> variable, Id<Thread> id) {}

  @MpiSerializable
  record Empty() {}

  @MpiSerializable
  record Sequences(
      int[] ints,
      String[][] words,
      List<Point> list,
      ArrayList<String> arrayList,
      Collection<Short> collection,
      SequencedCollection<String> sequenced,
      List<Empty> empties,
      @Via(Day.class) List<LocalDate> days) {}

  @MpiSerializable
  record Tables(
      Set<Side> set,
      SequencedSet<String> sequencedSet,
      HashSet<Integer> hashSet,
      LinkedHashSet<Long> linkedSet,
      Map<@Length(4) String, @Unsigned Long> map,
      SequencedMap<String, List<Point>> sequencedMap,
      HashMap<Integer, String> hashMap,
      LinkedHashMap<Side, Point> linkedMap) {}

  @MpiSerializable
  record Gaps(
      Optional<Point> some,
      Optional<String> none,
      @Nullable String text,
      @Nullable Point point,
      List<@Nullable Integer> holes) {}

  @MpiSerializable
  record Tree(String name, List<Tree> children) {}

  @MpiSerializable
  sealed interface Shape {
    record Circle(double radius) implements Shape {}

    record Group(List<Shape> parts) implements Shape {}

    enum Mark implements Shape {
      DOT,
      CROSS
    }
  }

  @MpiSerializable
  abstract static sealed class Event {
    int time;
  }

  static final class Tick extends Event {
    String label = "";
  }

  static class Entity {
    private long id;

    void identify(long id) {
      this.id = id;
    }
  }

  @MpiSerializable
  static final class Body extends Entity {
    private float mass;
    transient int cache;

    static Body of(long id, float mass) {
      Body body = new Body();
      body.identify(id);
      body.mass = mass;
      return body;
    }
  }

  @MpiSerializable
  static final class Account {
    private final String owner;
    private final long balance;

    private Account(String owner, long balance) {
      this.owner = owner;
      this.balance = balance;
    }

    static Account of(String owner, long balance) {
      return new Account(owner, balance);
    }
  }

  @MpiSerializable
  static final class Log {
    final List<String> lines = new ArrayList<>();
  }

  @MpiSerializable
  record Stats(
      @Reduce(SUM) long count,
      @Reduce(MAX) @Length(2) double[] peaks,
      @Reduce(MIN) @Unsigned byte least,
      @Reduce(LOGICAL_AND) boolean all) {}
}
