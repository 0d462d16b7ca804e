package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.mpirecords.processor.analysis.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each line that must get an error ends in a comment with the tag and a part of the message. */
class DiagnosticsTest {
  private static final String MISTAKES =
      """
      class Mistakes {
        static class Plain {}
        @MpiSerializable record Fine(int x) {}
        @MpiSerializable record Huge(@Length(1 << 30) long[] values) {}
        @MpiSerializable record Box<T>(T value) {}
        @MpiSerializable static class Job {
          Thread owner; // [MpiUnsupportedType] Mistakes.Job.owner needs java.lang.Thread, which has no MPI type
          List<Plain> plain; // [MpiUnsupportedType] Mark Plain @MpiSerializable
          Vector<String> vector; // [MpiUnsupportedType] Declare it by its interface
          java.util.concurrent.ArrayBlockingQueue<String> queue; // [MpiUnsupportedType] BlockingQueue
          java.io.IOException failure; // [MpiUnsupportedType] Declare it as a Throwable
          java.math.MathContext context; // [MpiUnsupportedType] Mark it transient, or give it a stand-in
          org.opentest4j.ValueWrapper inJar; // [MpiUnsupportedType] If you can edit it, mark ValueWrapper @MpiSerializable. Otherwise give it a stand-in
          @Length(8) java.math.BigInteger digits; // [MpiLength] takes none
          @Length(2) Deque<Integer> deque; // [MpiLength] takes none
          @Length({65536, 65536}) byte[][] vast; // [MpiTooLarge] Job.vast is too large
          Map<Long, @Length({65536, 65536}) String[]> vastValues; // [MpiTooLarge] Job.vastValues is too large
          @Length(1 << 30) Huge[] hugeElements; // [MpiTooLarge] Job.hugeElements is too large: it has 2^63
          List<?> anything; // [MpiUnsupportedType] needs ?
          Box raw; // [MpiUnsupportedType] raw type
          Object object; // [MpiUnsupportedType] java.lang.Object
          transient Thread fine;
          static Thread alsoFine;
          @Length(3) int scalar; // [MpiLength] has a @Length for int
          @Length(0) int[] none; // [MpiLength] positive
          @Length({2, 3}) int[] tooMany; // [MpiLength] one length for each level
          @Length(2) Set<Integer> set; // [MpiLength] takes none
          @Length(8) String @Length(2) [] both; // [MpiLength] has both the @Length [8] and [2]
          @Unsigned double real; // [MpiUnsigned] on double
          @Unsigned Map<Integer, Integer> map; // [MpiUnsigned] on the type argument
          @Nullable int primitive; // [MpiNullable] Use its box
          @Via(Plain.class) Thread unannotated; // [MpiVia] not annotated
          @Via(Fine.class) Thread unrelated; // [MpiVia] does not convert from and to java.lang.Thread
          @Via(TwoWays.class) Plain ambiguous; // [MpiVia] Keep one of them
          Hidden hidden; // [MpiInaccessible] cannot name
          Twice twice; // [MpiValue] Keep it on one member
        }
        @MpiSerializable record Components(
            int fine,
            Thread owner) {} // [MpiUnsupportedType] Components.owner
        @MpiSerializable record OnlyAnEcho(Components inner) {}
        @MpiSerializable record TwoWays(int x) {
          TwoWays(Plain plain) { this(0); }
          Plain one() { return null; }
          Plain other() { return null; }
        }
        private enum Hidden { A }
        enum Twice { A; @MpiValue int a; @MpiValue int b; }
        @MpiSerializable enum Named { A; @MpiValue String name; } // [MpiValue] not an integer
        @MpiSerializable private record Secret(int x) {} // [MpiInaccessible] Remove private
        @MpiSerializable class Inner {} // [MpiUnsupportedClass] Make it static
        @MpiSerializable interface Open {} // [MpiUnsupportedClass] Make it sealed
        @MpiSerializable abstract static class Base {} // [MpiUnsupportedClass] abstract
        @MpiSerializable(packed = true) enum Packed { A } // [MpiUnsupportedClass] Remove packed
        @MpiSerializable static class Dice extends Random {} // [MpiInaccessible] extends java.util.Random
        @MpiSerializable static class Range { // [MpiConstructor] [low, high]
          final int low, high;
          Range(int a, int b) { low = b; high = a; }
        }
        @MpiSerializable(fields = {"x", "z"}) static class Typo { int x, y; } // [MpiFields] Choose from [x, y]
        @MpiSerializable(fields = {"x", "x"}) static class Repeat { int x; } // [MpiFields] twice
        @MpiSerializable(fields = "x") record Partial(int x, int y) {} // [MpiFields] List every component
        static class Parent { int id; }
        @MpiSerializable static class Child extends Parent {
          int id; // [MpiFields] two fields named id
        }
        @MpiSerializable record Hen(int age,
            Egg egg) {} // [MpiCycle] Hen.egg -> Egg.hens -> Hen
        @MpiSerializable record Egg(String name,
            @Length(2) Hen[] hens) {} // [MpiCycle] Egg.hens -> Hen.egg -> Egg
        @MpiSerializable record Boxed(Box<Boxed> self) {} // [MpiCycle] Boxed.self -> Boxed
        @MpiSerializable(extent = 12) record Mirror(int a, double b) {} // [MpiExtent] has the extent 16, not 12 (a at 0, b at 8)
        @MpiSerializable(extent = 8) record Loose(String name) {} // [MpiExtent] because of its field name
        @MpiSerializable(packed = true) record Tight(int[] values) {} // [MpiPacked] because of its field values
        @MpiSerializable record Vast(@Length({65536, 65536}) byte[][] cells) {} // [MpiTooLarge] 2^31
        @MpiSerializable sealed interface Command {}
        record Run(Thread thread) implements Command {} // [MpiUnsupportedType] Run.thread
        record Any<T>(T value) implements Command {} // [MpiUnsupportedClass] type parameter T
        non-sealed interface Extra extends Command {} // [MpiUnsupportedClass] a case of Command
      }
      """;

  static Stream<String> sources() {
    return Stream.of(
        MISTAKES,
        """
        enum Colour { RED }
        @MpiSerializable record Tagged(int id, Colour colour) {}
        @MpiSerializable record Misfits(@Reduce(Reduction.SUM) int fine,
            int forgotten, // [MpiReduce] Misfits.forgotten has no @Reduce
            Tagged plain, // [MpiReduce] has no @Reduce
            @Reduce(Reduction.BITWISE_OR) double real, // [MpiReduce] holds double values, but @Reduce(BITWISE_OR) takes only integers
            @Reduce(Reduction.LOGICAL_OR) int number, // [MpiReduce] takes only booleans
            @Reduce(Reduction.MAX) DoubleComplex z, // [MpiReduce] takes only real numbers
            @Reduce(Reduction.MAX) @Length(4) String text, // [MpiReduce] holds string values
            @Reduce(Reduction.MAX) UUID id, // [MpiReduce] holds uuid values
            @Reduce(Reduction.SUM) java.time.LocalDate day, // [MpiReduce] holds LocalDate values
            @Reduce(Reduction.SUM) Tagged nested) {} // [MpiReduce] holds enum values
        @MpiSerializable record Loose(@Reduce(Reduction.SUM) int fine,
            @Reduce(Reduction.SUM) long[] bins) {} // [MpiReduce] Loose.bins is variable-size
        @MpiSerializable record Open<T>(T value,
            @Reduce(Reduction.SUM) int count) {} // [MpiReduce] in a generic type
        @MpiSerializable sealed interface Family {}
        record Case(@Reduce(Reduction.SUM) int count) implements Family {} // [MpiReduce] Mark Case @MpiSerializable
        """,
        """
        @MpiSerializable(shared = true) enum Side { A } // [MpiShared] Remove shared
        @MpiSerializable(shared = true, packed = true) record Tight(int x) {} // [MpiShared] no layout
        @MpiSerializable(shared = true) record Name(String text) {
          Name(Thread thread) { this(""); }
          Thread thread() { return null; }
        }
        @MpiSerializable record Job(@Via(Name.class) Thread owner) {} // [MpiShared] shared stand-in
        @MpiSerializable class Atlas {
          @AfterReceive static void one() {} // [MpiAfterReceive] Atlas.one is static or has parameters
          @AfterReceive void two(int x) {} // [MpiAfterReceive] no parameters
        }
        enum Mode { A; @AfterReceive void rebuild() {} } // [MpiAfterReceive] in an enum
        @MpiSerializable class Settings extends HashMap<String, String> {} // [MpiInaccessible] Hold the members in a field
        @MpiSerializable class Longs extends AbstractList<Long> { // [MpiInaccessible] members in the transient field values
          transient long[] values;
          public Long get(int i) { return values[i]; }
          public int size() { return values.length; }
        }
        """,
        """
        class A { @MpiSerializable record P(int x) {} }
        class B { @MpiSerializable record P(int x) {} }
        @MpiSerializable record A_P(int x) {} // [MpiNameClash] A_P needs the name A_PMpi for its generated class, and so does the generated class of A.P
        class QMpi {}
        @MpiSerializable record Q(int x) {} // [MpiNameClash] and so does the class QMpi
        """,
        """
        @MpiSerializable record Point(int x) {} // [MpiInaccessible] compact source file
        void main() {}
        """,
        """
        @MpiSerializable record Lost(int x,
            Missing missing) {} // [MpiUnresolvedType] Lost.missing needs Missing
        @MpiSerializable class Orphan extends Gone {} // [MpiUnresolvedType] extends Gone
        """);
  }

  @ParameterizedTest(name = "source {index}")
  @MethodSource("sources")
  void everyMistakeIsReportedOnItsLineInOneCompile(String source) {
    Map<Long, String> reported = new TreeMap<>();
    for (var error :
        Compiler.javac()
            .withProcessors(new MpiProcessor())
            .compile(JavaFileObjects.forSourceString("Source", Build.IMPORTS + source))
            .errors()) {
      if (error.getMessage(Locale.ROOT).startsWith("[")) {
        assertThat(reported.put(error.getLineNumber(), error.getMessage(Locale.ROOT))).isNull();
      }
    }
    List<String> lines = source.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      String message = reported.get(i + 1L);
      if (line.contains("// [")) {
        String[] expected = line.substring(line.indexOf("// [") + 3).split(" ", 2);
        assertThat(message).as(line).startsWith(expected[0]).contains(expected[1]).hasLineCount(2);
      } else {
        assertThat(message).as(line).isNull();
      }
    }
  }

  @Test
  void everyTagIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../docs/diagnostics.md"));
    for (Tag tag : Tag.values()) {
      assertThat(manual).contains(tag.toString());
    }
  }
}
