package user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Pair;
import java.time.*;
import java.util.*;
import user.Models.*;

/** A value and its type. */
record Specimen<T>(String name, MpiType<T> type, T value) {
  private static <T> Specimen<T> of(Class<T> javaClass, T value) {
    return new Specimen<>(javaClass.getSimpleName(), MpiType.of(javaClass), value);
  }

  void assertIs(T actual) {
    assertThat((Object) actual).as(name).usingRecursiveComparison().isEqualTo(value);
  }

  static List<Specimen<?>> all() {
    Point p = new Point(1.5, -2);
    Point q = new Point(-0.0, 3);
    LocalDate day = LocalDate.of(1969, 7, 20);
    Tick tick = new Tick();
    tick.time = 12;
    tick.label = "noon";
    Log log = new Log();
    log.lines.add("first");
    return List.of(
        of(Numbers.class, new Numbers(true, (byte) -1, (short) -2, '€', -4, -5L << 40, 6.5f, 7.25)),
        of(Unsigneds.class, new Unsigneds((byte) 200, (short) 60_000, -3, -4)),
        of(Boxes.class, new Boxes(true, (byte) 1, (short) 2, 'c', 4, 5L, 6f, 7d)),
        of(
            BuiltIn.class,
            new BuiltIn(
                new FloatComplex(1, 2),
                new DoubleComplex(3, 4),
                new UUID(5, -6),
                Instant.ofEpochSecond(-7, 8),
                Duration.ofSeconds(9, 10))),
        of(Phase.class, Phase.LIQUID),
        of(Side.class, Side.SELL),
        of(
            Bounded.class,
            new Bounded(
                Side.SELL,
                Phase.LIQUID,
                p,
                "né",
                new String[] {"full", ""},
                new boolean[] {false, true},
                new double[][] {{1, 2}, {3, 4}},
                new Point[] {p, q},
                List.of(5, 6))),
        of(Dated.class, new Dated(day)),
        of(
            Generics.class,
            new Generics(new Both<>((byte) 1, p), new Pair<>("a", List.of(2L)), new Id<>(3))),
        of(Empty.class, new Empty()),
        of(
            Sequences.class,
            new Sequences(
                new int[] {1, 2, 3},
                new String[][] {{"a", "b"}, {}},
                List.of(p, q),
                new ArrayList<>(List.of("c")),
                List.of((short) 4, (short) 5),
                List.of("d", "e"),
                List.of(new Empty(), new Empty()),
                List.of(day))),
        of(
            Tables.class,
            new Tables(
                Set.of(Side.SELL),
                new LinkedHashSet<>(List.of("z", "a")),
                new HashSet<>(Set.of(1)),
                new LinkedHashSet<>(List.of(3L, 2L)),
                Map.of("key", -1L),
                new LinkedHashMap<>(Map.of("ends", List.of(p, q))),
                new HashMap<>(Map.of(4, "four")),
                new LinkedHashMap<>(Map.of(Side.BUY, q)))),
        of(Gaps.class, new Gaps(Optional.of(p), Optional.empty(), null, q, Arrays.asList(1, null))),
        of(Tree.class, new Tree("root", List.of(new Tree("leaf", List.of())))),
        of(Shape.class, new Shape.Group(List.of(new Shape.Circle(2), Shape.Mark.CROSS))),
        of(Event.class, tick),
        of(Body.class, Body.of(7, 8.5f)),
        of(Account.class, Account.of("Ada", 9)),
        of(Log.class, log),
        of(Stats.class, new Stats(1, new double[] {2, 3}, (byte) 4, true)),
        of(double[].class, new double[] {1, Double.NEGATIVE_INFINITY}),
        new Specimen<>("int", MpiType.INT, -2),
        new Specimen<>("unsigned", MpiType.UNSIGNED_SHORT, (short) -2),
        new Specimen<>("Latin-1", MpiType.STRING, "né"),
        new Specimen<>("UTF-16", MpiType.STRING, "€ \ud800"),
        new Specimen<>("cString", MpiType.cString(), "né"),
        new Specimen<>("list", Models_PointMpi.TYPE.list(), List.of(p, q)),
        new Specimen<>("array", MpiType.STRING.array(), new String[] {"a", ""}),
        new Specimen<>("map", MpiType.mapOf(MpiType.UUID, MpiType.INT), Map.of(new UUID(1, 2), 3)),
        new Specimen<>(
            "mapped", MpiType.LONG.map(LocalDate::ofEpochDay, LocalDate::toEpochDay), day),
        new Specimen<>(
            "both",
            Models_BothMpi.type(MpiType.BYTE, MpiType.DOUBLE),
            new Both<>((byte) 1, 2.0)));
  }
}
