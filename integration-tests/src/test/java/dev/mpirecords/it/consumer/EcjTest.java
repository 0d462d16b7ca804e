package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
final class EcjTest extends ConsumerTest {
  private static final String ECJ =
      """
      jars=$(printf '%s:' lib/*)
      java -XX:TieredStopAtLevel=1 -jar ecj.jar -25 -nowarn -cp "$jars" -processorpath "$jars" -d classes src
      """;

  /** No type here lists its fields in alphabetical order, into which ecj might put them. */
  private static final String LIBRARY =
      """
      package library;

      import dev.mpirecords.annotation.*;

      public class Library {
        public static class Base { public byte zulu; public double alpha; public short mike; }

        @MpiSerializable
        public record Point(byte z, @Length(2) int[] y, short x) {}

        @MpiSerializable
        public static class Cell { public byte z; public long a; public byte m; }
      }
      """;

  private static final String MAIN =
      """
      package app;

      import dev.mpirecords.annotation.*;
      import dev.mpirecords.type.MpiType;
      import java.util.*;
      import library.Library;

      public class Main {
        @MpiSerializable
        record Outer(byte z, Library.Point point, Library.Cell cell, @Length(3) String name) {}

        @MpiSerializable
        static class Own { private short z; long a; @Unsigned byte m; }

        @MpiSerializable
        sealed interface Shape {
          record Square(@Nullable String label) implements Shape {}
          record Circle(List<Double> radii) implements Shape {}
        }

        @MpiSerializable(fields = {"zulu", "alpha", "mike", "own"})
        static class Derived extends Library.Base { int own; }

        public static void main(String[] arguments) {
          for (Class<?> type : List.of(Outer.class, Own.class, Derived.class)) {
            IO.println(Arrays.toString(MpiType.of(type).descriptor().displacements()));
          }
          for (Shape shape : List.of(new Shape.Square(null), new Shape.Circle(List.of(1.5)))) {
            IO.println(HexFormat.of().formatHex(MpiType.of(Shape.class).encode(shape)));
          }
        }
      }
      """;

  @BeforeEach
  void fetchCompiler() {
    project.withJars().withTool("org.eclipse.jdt:ecj:3.46.100");
  }

  @Test
  void theExampleRuns() throws IOException {
    project.withExample().assertRunsExample(manual.block("ecj and IDEs", "sh"));
  }

  @Test
  void layoutsAreThoseOfJavacOrAnErrorAsksForTheOrder() throws IOException {
    project.write("library/Library.java", LIBRARY).write("src/app/Main.java", MAIN);
    project.run(
        """
        mkdir generated
        javac -proc:full -cp 'lib/*' -d built -s generated library/Library.java
        jar cf lib/library.jar -C built .
        """);

    Outcome javac =
        project.run(
            """
            javac -proc:full -cp 'lib/*' -d reference src/app/Main.java
            java -cp 'reference:lib/*' app.Main
            """);
    Outcome ecj = project.run(ECJ + "java -cp 'classes:lib/*' app.Main");

    assertThat(ecj.lines()).startsWith("[0, 4, 24, 48]", "[0, 8, 16]", "[0, 8, 16, 20]");
    assertThat(ecj.lines()).isEqualTo(javac.lines());

    project.edit("src/app/Main.java", "(fields = {\"zulu\", \"alpha\", \"mike\", \"own\"})", "");
    Outcome refusal = project.attempt("rm -r classes\n" + ECJ);
    assertThat(refusal.exitCode()).isNotZero();
    assertThat(refusal.output()).contains("[MpiFieldOrder]", "Derived", "fields = {");
  }
}
