package dev.mpirecords.it.file;

import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded fixed-size records with six values each, written once in Java and once for NumPy. */
final class RandomRecords {
  private static final int TYPES = 16;
  private static final String[] NAMES = {"x", "größe", "名", "\uD835\uDC65", "a$b", "lambda", "_y"};

  private record Value(String java, String python) {}

  private record Type(
      String java,
      String marks,
      List<Integer> lengths,
      String dtype,
      Function<Random, Value> maker) {
    Type(String java, String dtype, Function<Random, Value> maker) {
      this(java, "", List.of(), dtype, maker);
    }

    String declared() {
      String all = lengths.toString().replace('[', '{').replace(']', '}');
      return marks + (lengths.isEmpty() ? "" : "@Length(" + all + ") ") + java;
    }
  }

  private final Random random = new Random(Long.getLong("seed", 14));
  private final StringBuilder java = new StringBuilder();
  private final StringBuilder python = new StringBuilder("import numpy as np\nTYPES = []\n");
  private final List<Type> known = new ArrayList<>();
  private final Path folder;

  RandomRecords() {
    for (int bytes : new int[] {1, 2, 4, 8}) {
      known.add(integer(bytes, false));
      known.add(integer(bytes, true));
    }
    known.add(new Type("boolean", "'?'", r -> either(r, "true", "True", "false", "False")));
    known.add(new Type("char", "'u2'", r -> either(r, "'a'", "97", "(char) 65535", "65535")));
    known.add(new Type("Side", "'i4'", r -> either(r, "Side.BUY", "0", "Side.SELL", "1")));
    known.add(new Type("float", "'f4'", r -> real(r.nextFloat(-9, 9), "f")));
    known.add(new Type("double", "'f8'", r -> real(r.nextGaussian(), "")));
    known.add(new Type("FloatComplex", "'c8'", r -> complex("FloatComplex", r)));
    known.add(new Type("DoubleComplex", "'c16'", r -> complex("DoubleComplex", r)));
    known.add(
        new Type(
            "String",
            "",
            List.of(5),
            "'S5'",
            r -> either(r, "\"añob\"", "'añob'.encode()", "\"\"", "b''")));
    known.add(
        new Type(
            "java.time.Instant",
            "np.dtype([('seconds', 'i8'), ('nanos', 'i4')], align=True)",
            r -> new Value("java.time.Instant.ofEpochSecond(-5, 7)", "(-5, 7)")));
    int leaves = known.size();
    for (int i = 0; i < TYPES; i++) {
      addRecord(i, leaves);
    }
    folder =
        MpiUnderTest.projectRoot()
            .resolve("integration-tests/target/records-" + (java + "" + python).hashCode());
  }

  private static Type integer(int bytes, boolean unsigned) {
    String name = List.of("byte", "short", "int", "long").get(Integer.numberOfTrailingZeros(bytes));
    int unused = 64 - 8 * bytes;
    return new Type(
        name,
        unsigned ? "@Unsigned " : "",
        List.of(),
        (unsigned ? "'u" : "'i") + bytes + "'",
        r -> {
          long bits = r.nextLong();
          return new Value(
              "(" + name + ") " + (bits >> unused) + "L",
              unsigned ? Long.toUnsignedString(bits >>> unused) : String.valueOf(bits >> unused));
        });
  }

  private static Value either(
      Random r, String java, String python, String orJava, String orPython) {
    return r.nextBoolean() ? new Value(java, python) : new Value(orJava, orPython);
  }

  private static Value real(double number, String suffix) {
    return new Value(number + suffix, String.valueOf(number));
  }

  private static Value complex(String name, Random r) {
    String parts = "(" + r.nextInt(99) / 4.0 + "f, " + -r.nextInt(1, 99) / 8.0 + "f)";
    return new Value("new " + name + parts, "complex" + parts.replace("f", ""));
  }

  private static Value joined(Stream<Value> stream, String javaForm, String pythonForm) {
    List<Value> values = stream.toList();
    return new Value(
        javaForm.formatted(values.stream().map(Value::java).collect(Collectors.joining(", "))),
        pythonForm.formatted(values.stream().map(Value::python).collect(Collectors.joining(", "))));
  }

  private static Type arrayOf(Type element, int length) {
    return new Type(
        element.java + "[]",
        element.marks,
        Stream.concat(Stream.of(length), element.lengths.stream()).toList(),
        element.dtype,
        r ->
            joined(
                Stream.generate(() -> element.maker.apply(r)).limit(length),
                "new " + element.java + "[] {%s}",
                "[%s]"));
  }

  /** The first two fields go round the leaves, so that each is used. */
  private void addRecord(int number, int leaves) {
    String name = "T" + number;
    boolean packed = number % 5 == 4;
    List<Type> fields = new ArrayList<>();
    StringJoiner components = new StringJoiner(", ");
    StringJoiner dtype = new StringJoiner(", ");
    for (int i = 0, count = random.nextInt(2, 6); i < count; i++) {
      int choice =
          i < 2 ? (2 * number + i) % leaves : random.nextInt(Math.min(known.size(), leaves + 8));
      Type field = known.get(choice);
      List<Integer> shape = new ArrayList<>();
      while (shape.size() < 2 && random.nextInt(4) == 0) {
        shape.addFirst(random.nextInt(1, 4));
        field = arrayOf(field, shape.getFirst());
      }
      String fieldName = NAMES[(number + i) % NAMES.length];
      fields.add(field);
      components.add(field.declared() + " " + fieldName);
      dtype.add("('%s', %s, tuple(%s))".formatted(fieldName, field.dtype, shape));
    }
    Type type =
        new Type(
            name,
            name,
            r ->
                joined(fields.stream().map(f -> f.maker.apply(r)), "new " + name + "(%s)", "(%s)"));
    Value six = joined(Stream.generate(() -> type.maker.apply(random)).limit(6), "%s", "[%s]");
    java.append(
        "@MpiSerializable(packed = %s) record %s(%s) {}\npublic static List<Object> values%s() { return List.of(%s); }\n"
            .formatted(packed, name, components, number, six.java));
    python.append(
        "%s = np.dtype([%s], align=%s)\nTYPES.append(np.array(%s, %s))\n"
            .formatted(name, dtype, packed ? "False" : "True", six.python, name));
    known.add(type);
  }

  /** Holds {@code twins.py} and the classes. */
  Path folder() {
    return folder;
  }

  /** Kept until {@code mvn clean}, so that every library's row can use it. */
  void compile() throws IOException {
    if (Files.exists(folder)) {
      return;
    }
    Path fresh = Files.createTempDirectory(folder.getParent(), "records");
    Files.writeString(fresh.resolve("twins.py"), python);
    Path source =
        Files.writeString(
            fresh.resolve("Twins.java"),
            "import dev.mpirecords.annotation.*; import dev.mpirecords.type.*; import java.util.List;\n"
                + "public class Twins { enum Side { BUY, SELL }\n"
                + java
                + "}");
    Outcome.of(
            Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
            "-J-XX:TieredStopAtLevel=1",
            "-processor",
            "dev.mpirecords.processor.MpiProcessor",
            "-d",
            fresh.toString(),
            "-cp",
            System.getProperty("java.class.path"),
            source.toString())
        .assertSuccess();
    Files.move(fresh, folder);
  }

  record Sample(MpiType<Object> type, List<Object> values) {}

  @SuppressWarnings("unchecked")
  List<Sample> load() throws Exception {
    Class<?> twins =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())
            .loadClass("Twins");
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < TYPES; i++) {
      List<Object> values = (List<Object>) twins.getMethod("values" + i).invoke(null);
      samples.add(new Sample((MpiType<Object>) MpiType.of(values.getFirst().getClass()), values));
    }
    return samples;
  }
}
