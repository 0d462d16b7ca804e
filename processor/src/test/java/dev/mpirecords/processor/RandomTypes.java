package dev.mpirecords.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes random annotated types, a maker of random values for each, and their twins in C. */
final class RandomTypes {
  /**
   * A field type.
   *
   * @param maker an expression over {@code Random r}
   * @param c the C type of an element, or null if it is variable-size
   */
  private record Part(
      String java,
      boolean unsigned,
      List<Integer> lengths,
      String maker,
      String c,
      List<Integer> cLengths) {
    static Part of(String java, String maker, String c) {
      return new Part(java, false, List.of(), maker, c, List.of());
    }

    String declared() {
      return (lengths.isEmpty() ? "" : "@Length({" + join(lengths, ", ") + "}) ")
          + (unsigned ? "@Unsigned " : "")
          + java;
    }

    Part boxed() {
      return new Part(BOXES.getOrDefault(java, java), unsigned, lengths, maker, c, cLengths);
    }

    String inC(String name) {
      return c + " " + name + (cLengths.isEmpty() ? "" : "[" + join(cLengths, "][") + "]") + "; ";
    }
  }

  private static final Map<String, String> BOXES =
      Map.of(
          "boolean",
          "Boolean",
          "byte",
          "Byte",
          "short",
          "Short",
          "char",
          "Character",
          "int",
          "Integer",
          "long",
          "Long",
          "float",
          "Float",
          "double",
          "Double");

  private static final List<Part> LEAVES =
      List.of(
          Part.of("boolean", "r.nextBoolean()", "_Bool"),
          Part.of("byte", "(byte) r.nextInt()", "int8_t"),
          Part.of("short", "(short) r.nextInt()", "int16_t"),
          Part.of("char", "(char) r.nextInt()", "uint16_t"),
          Part.of("int", "r.nextInt()", "int32_t"),
          Part.of("long", "r.nextLong()", "int64_t"),
          Part.of("float", "anyFloat(r)", "float"),
          Part.of("double", "anyDouble(r)", "double"),
          new Part("byte", true, List.of(), "(byte) r.nextInt()", "uint8_t", List.of()),
          new Part("long", true, List.of(), "r.nextLong()", "uint64_t", List.of()),
          new Part("String", false, List.of(7), "textOfAtMost(7, r)", "char", List.of(7)),
          Part.of("FloatComplex", "new FloatComplex(anyFloat(r), anyFloat(r))", "float _Complex"),
          Part.of(
              "DoubleComplex", "new DoubleComplex(anyDouble(r), anyDouble(r))", "double _Complex"),
          Part.of("UUID", "new UUID(r.nextLong(), r.nextLong())", "struct { uint64_t a, b; }"),
          Part.of(
              "Instant",
              "Instant.ofEpochSecond(r.nextInt(), r.nextInt())",
              "struct { int64_t s; int32_t n; }"),
          Part.of("Duration", "Duration.ofNanos(r.nextLong())", "struct { int64_t s; int32_t n; }"),
          Part.of("Plain", "Plain.values()[r.nextInt(3)]", "int32_t"),
          Part.of("Coded", "Coded.values()[r.nextInt(3)]", "int16_t"));

  private static final String DAY_AND_TIME = "struct { int64_t d, n; ";

  private static final List<Part> JDK_STRUCTS =
      List.of(
          Part.of("LocalDate", "anyMoment(r).toLocalDate()", "struct { int64_t d; }"),
          Part.of("LocalTime", "anyMoment(r).toLocalTime()", "struct { int64_t n; }"),
          Part.of("LocalDateTime", "anyMoment(r).toLocalDateTime()", DAY_AND_TIME + "}"),
          Part.of("OffsetDateTime", "anyMoment(r)", DAY_AND_TIME + "int32_t o; }"),
          Part.of("OffsetTime", "anyMoment(r).toOffsetTime()", "struct { int64_t n; int32_t o; }"),
          Part.of("ZoneOffset", "anyMoment(r).getOffset()", "struct { int32_t o; }"),
          Part.of("Year", "Year.from(anyMoment(r))", "struct { int32_t y; }"),
          Part.of("YearMonth", "YearMonth.from(anyMoment(r))", "struct { int32_t y, m; }"),
          Part.of("MonthDay", "MonthDay.from(anyMoment(r))", "struct { int32_t m, d; }"),
          Part.of(
              "Period",
              "Period.of(r.nextInt(), r.nextInt(), r.nextInt())",
              "struct { int32_t y, m, d; }"),
          Part.of("Date", "new Date(r.nextLong())", "struct { int64_t m; }"),
          Part.of("Currency", "anyCurrency(r)", "struct { char c[3]; }"),
          Part.of(
              "OptionalInt", "r.ints(r.nextInt(2)).findFirst()", "struct { int32_t v; _Bool p; }"),
          Part.of(
              "OptionalLong",
              "r.longs(r.nextInt(2)).findFirst()",
              "struct { int64_t v; _Bool p; }"),
          Part.of(
              "OptionalDouble",
              "r.doubles(r.nextInt(2)).findFirst()",
              "struct { double v; _Bool p; }"));

  private static final List<Part> JDK_VALUES =
      List.of(
          Part.of("BigInteger", "anyInteger(r)", null),
          Part.of("BigDecimal", "anyDecimal(r)", null),
          Part.of("BitSet", "BitSet.valueOf(r.longs(r.nextInt(3)).toArray())", null),
          Part.of("ZoneId", "anyZone(r)", null),
          Part.of("ZonedDateTime", "anyZoned(r)", null),
          Part.of("Locale", "anyLocale(r)", null),
          Part.of("URI", "anyUri(r)", null),
          Part.of("Path", "anyPath(r)", null),
          Part.of("Throwable", "anyFailure(r)", null),
          Part.of("Exception", "anyFailure(r)", null),
          filled("EnumSet<Coded>", "EnumSet.noneOf(Coded.class)", "Coded.values()[r.nextInt(3)]"),
          filled("Set<BigInteger>", "new LinkedHashSet<BigInteger>()", "anyInteger(r)"),
          filled("SortedSet<BigDecimal>", "new TreeSet<BigDecimal>()", "anyDecimal(r)"),
          filled("NavigableSet<Long>", "new TreeSet<Long>().descendingSet()", "r.nextLong()"),
          filled("TreeSet<String>", "new TreeSet<>(String.CASE_INSENSITIVE_ORDER)", "anyString(r)"),
          filled(
              "ConcurrentSkipListSet<Long>", "new ConcurrentSkipListSet<Long>()", "r.nextLong()"),
          filled("PriorityQueue<BigDecimal>", "new PriorityQueue<BigDecimal>()", "anyDecimal(r)"),
          filled(
              "PriorityBlockingQueue<Long>",
              "new PriorityBlockingQueue<Long>(1, Comparator.reverseOrder())",
              "r.nextLong()"));

  /** Each is the declared class, and then the constructor call of what it holds. */
  private static final List<String> QUEUES =
      List.of(
          "Queue ArrayDeque()",
          "Deque LinkedList()",
          "ArrayDeque ArrayDeque()",
          "LinkedList LinkedList()",
          "ConcurrentLinkedQueue ConcurrentLinkedQueue()",
          "ConcurrentLinkedDeque ConcurrentLinkedDeque()",
          "BlockingQueue LinkedBlockingQueue(5)",
          "BlockingDeque LinkedBlockingDeque()",
          "LinkedBlockingQueue LinkedBlockingQueue()",
          "LinkedBlockingDeque LinkedBlockingDeque(3)");

  private static final List<String> MAPS =
      List.of(
          "SortedMap TreeMap()",
          "NavigableMap ConcurrentSkipListMap()",
          "TreeMap TreeMap(Comparator.reverseOrder())",
          "ConcurrentMap ConcurrentHashMap()",
          "ConcurrentHashMap ConcurrentHashMap()",
          "ConcurrentNavigableMap ConcurrentSkipListMap()",
          "ConcurrentSkipListMap ConcurrentSkipListMap()",
          "EnumMap EnumMap(Plain.class)");

  final StringBuilder java =
      new StringBuilder(
          """
          enum Plain { A, B {}, C }
          enum Coded { A(9), B(-4), C(0); @MpiValue private final short code; Coded(int code) { this.code = (short) code; } }
          @MpiSerializable record Tagged<T>(byte tag, T value) {}
          """);
  final StringBuilder cTypes = new StringBuilder();
  final StringBuilder cPrints = new StringBuilder();

  private final Random random;
  private final List<Part> fixedTypes = new ArrayList<>();
  private final List<Part> allTypes = new ArrayList<>();
  private final List<Part> unused;
  private int nestedLeft;

  RandomTypes(Random random) {
    this.random = random;
    unused = new ArrayList<>(everyJdkType());
  }

  boolean hasEveryJdkType() {
    return unused.isEmpty();
  }

  private static String join(List<?> items, String separator) {
    return items.stream().map(Object::toString).collect(Collectors.joining(separator));
  }

  private static Part filled(String java, String empty, String member) {
    return Part.of(java, "filled(" + empty + ", r, () -> " + member + ")", null);
  }

  /** Each of the JDK's types once, so that no seed leaves one out. */
  private List<Part> everyJdkType() {
    return Stream.of(
            JDK_STRUCTS.stream(),
            JDK_VALUES.stream(),
            QUEUES.stream().map(queue -> queue(queue, pick(LEAVES).boxed())),
            MAPS.stream().map(map -> map(map, pick(LEAVES).boxed())))
        .flatMap(parts -> parts)
        .toList();
  }

  private static Part queue(String classes, Part element) {
    String[] names = classes.split(" ", 2);
    return filled(
        names[0] + "<" + element.declared() + ">",
        "new " + names[1].replaceFirst("\\(", "<" + element.java() + ">("),
        element.maker());
  }

  private static Part map(String classes, Part value) {
    String[] names = classes.split(" ", 2);
    return Part.of(
        names[0] + "<Plain, " + value.declared() + ">",
        "filled(new %s, r, Plain.values(), () -> %s)"
            .formatted(
                names[1].replaceFirst("\\(", "<Plain, " + value.java() + ">("), value.maker()),
        null);
  }

  private <E> E pick(List<E> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Adds a type with this name and its maker, {@code makeName(Random)}. */
  void add(String name, boolean fixed) {
    // Few nested types in each keep values small.
    nestedLeft = random.nextInt(2);
    List<Part> parts =
        new ArrayList<>(Stream.generate(() -> part(fixed, 2)).limit(random.nextInt(1, 7)).toList());
    if (!fixed && !unused.isEmpty()) {
      parts.add(unused.removeFirst());
    }
    boolean packed = fixed && random.nextInt(4) == 0;
    boolean shared = !fixed && allTypes.size() % 3 == 0;
    boolean inC = !shared && parts.stream().allMatch(part -> part.c() != null);
    StringJoiner parameters = new StringJoiner(", ");
    StringJoiner makers = new StringJoiner(", ");
    StringBuilder fields = new StringBuilder();
    StringBuilder assignments = new StringBuilder();
    int style = random.nextInt(4);
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      parameters.add(part.declared() + " f" + i);
      makers.add(part.maker());
      fields
          .append(style == 0 ? "private final " : pick(List.of("private ", "")))
          .append(part.declared())
          .append(" f" + i + "; ");
      assignments.append("this.f" + i + " = f" + i + "; ");
    }
    java.append("@MpiSerializable(packed = " + packed + ", shared = " + shared + ") ");
    switch (style) {
      case 0 ->
          java.append(
              "static class %1$s { %2$s %1$s(%3$s) { %4$s } }\n"
                  .formatted(name, fields, parameters, assignments));
      case 1 ->
          java.append(
              "static class %1$s { %2$s private %1$s() {} %1$s with(%3$s) { %4$s return this; } }\n"
                  .formatted(name, fields, parameters, assignments));
      default -> java.append("record %s(%s) {}\n".formatted(name, parameters));
    }
    java.append(
        "static %1$s make%1$s(Random r) { return new %1$s%2$s(%3$s); }\n"
            .formatted(name, style == 1 ? "().with" : "", makers));
    Part type = Part.of(name, "make" + name + "(r)", inC ? name : null);
    allTypes.add(type);
    if (inC) {
      fixedTypes.add(type);
      addToC(name, parts, packed);
    }
  }

  private void addToC(String name, List<Part> parts, boolean packed) {
    cTypes.append(packed ? "typedef struct __attribute__((packed)) { " : "typedef struct { ");
    cPrints.append(
        "printf(\"" + name + " %zu %zu\", sizeof(" + name + "), _Alignof(" + name + "));\n");
    for (int i = 0; i < parts.size(); i++) {
      cTypes.append(parts.get(i).inC("f" + i));
      cPrints.append("printf(\" %zu\", offsetof(" + name + ", f" + i + "));\n");
    }
    cTypes.append("} " + name + ";\n");
    cPrints.append("puts(\"\");\n");
  }

  private Part part(boolean fixed, int depth) {
    int choice = random.nextInt(depth == 0 ? 6 : fixed ? 9 : 17);
    if (choice < 6) {
      List<Part> nested = fixed ? fixedTypes : allTypes;
      if (choice < 2 && !nested.isEmpty() && nestedLeft-- > 0) {
        return pick(nested);
      }
      if (choice == 4) {
        return pick(fixed || random.nextBoolean() ? JDK_STRUCTS : JDK_VALUES);
      }
      return choice == 2 && !fixed
          ? Part.of("String", "anyString(r)", null)
          : choice == 3 ? pick(LEAVES).boxed() : pick(LEAVES);
    }
    Part inner = part(fixed, depth - 1);
    Part box = inner.boxed();
    return switch (choice) {
      case 6, 7 -> sequence(inner, choice == 6, random.nextInt(1, 4));
      case 8 ->
          Part.of(
              "Tagged<" + box.declared() + ">",
              "new Tagged<" + box.java() + ">((byte) r.nextInt(), " + inner.maker() + ")",
              inner.c() == null ? null : "struct { int8_t tag; " + inner.inC("value") + "}");
      case 9, 10 -> sequence(inner, choice == 9 && inner.lengths().isEmpty(), -1);
      case 11 ->
          Part.of(
              "Optional<" + box.declared() + ">",
              "Optional.<"
                  + box.java()
                  + ">ofNullable("
                  + inner.maker()
                  + ").filter(_ -> r.nextBoolean())",
              null);
      case 12 ->
          Part.of(
              "Map<Long, " + box.declared() + ">",
              "RandomValues.<" + box.java() + ">map(r, () -> " + inner.maker() + ")",
              null);
      case 13 ->
          Part.of(
              "Set<String>",
              "new LinkedHashSet<String>(list(r.nextInt(3), () -> anyString(r)))",
              null);
      case 14 -> queue(pick(QUEUES), box);
      case 15 -> map(pick(MAPS), box);
      default ->
          Part.of(
              "Pair<@Nullable " + box.declared() + ", String>",
              "new Pair<"
                  + box.java()
                  + ", String>(r.nextBoolean() ? null : "
                  + inner.maker()
                  + ", anyString(r))",
              null);
    };
  }

  private Part sequence(Part inner, boolean asArray, int length) {
    String count = length < 0 ? "r.nextInt(3)" : Integer.toString(length);
    String c = length < 0 ? null : inner.c();
    List<Integer> cLengths = prepend(length, inner.cLengths());
    if (asArray && !inner.java().contains("<")) {
      return new Part(
          inner.java() + "[]",
          inner.unsigned(),
          prepend(length, inner.lengths()),
          "array(" + inner.java() + "[].class, " + count + ", () -> " + inner.maker() + ")",
          c,
          cLengths);
    }
    Part box = inner.boxed();
    return new Part(
        "List<" + box.declared() + ">",
        false,
        prepend(length, List.of()),
        "RandomValues.<" + box.java() + ">list(" + count + ", () -> " + inner.maker() + ")",
        c,
        cLengths);
  }

  private static List<Integer> prepend(int length, List<Integer> inner) {
    return length < 0 ? inner : Stream.concat(Stream.of(length), inner.stream()).toList();
  }
}
