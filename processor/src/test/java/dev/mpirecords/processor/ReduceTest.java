package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The generated {@code REDUCE}, run with no MPI. Its errors are in {@link DiagnosticsTest}. */
class ReduceTest {
  private static final String COMBINE =
      """
      static <T> T combine(MpiType<T> type, Op<T> op, T first, T second) {
        try (MpiBuffer<T> from = type.allocate(1); MpiBuffer<T> into = type.allocate(1)) {
          from.set(0, first);
          into.set(0, second);
          dev.mpirecords.type.spi.CombineCode.of(op).combine(from.segment(), into.segment(), 0, 1);
          return into.get(0);
        }
      }
      """;

  @TempDir Path folder;

  private static Object run(Build build, String expression) throws Exception {
    String main =
        "class Main { %s static Object run() { return \"\" + %s; } }"
            .formatted(COMBINE, expression);
    return build.with("app.Main", main).run("app.Main");
  }

  @Test
  void annotationsInAJarAreHonouredInNestedTypesAndSuperclasses() throws Exception {
    Path library =
        new Build(folder.resolve("lib"))
            .with(
                "lib.Range",
                "@MpiSerializable public record Range(@Reduce(Reduction.MIN) int low, @Reduce(Reduction.MAX) int high) {}")
            .with("lib.Base", "public class Base { @Reduce(Reduction.SUM) public long count = 2; }")
            .compile();
    Build app =
        new Build(folder.resolve("app"))
            .against(library)
            .with(
                "app.Tally",
                """
                @MpiSerializable class Tally extends lib.Base {
                  lib.Range range;
                  Tally() {}
                  Tally(int low, int high) { range = new lib.Range(low, high); }
                  @Override public String toString() { return count + " " + range; }
                }
                """);
    assertThat(
            run(app, "combine(TallyMpi.TYPE, TallyMpi.REDUCE, new Tally(1, 3), new Tally(2, 4))"))
        .isEqualTo("4 Range[low=1, high=4]");
  }

  @Test
  void aTypeMadeOfTypesWithAReduceHasOneWhateverTheNames() throws Exception {
    Build app =
        new Build(folder)
            .with(
                "app.Math",
                "@MpiSerializable record Math(@Reduce(Reduction.MAX) int at, @Reduce(Reduction.SUM) Pair<Byte, Double> $i) {}")
            .with("app.Both", "@MpiSerializable record Both(Math id, Math ID) {}");
    String both =
        "new Both(new Math(%d, new Pair<>((byte) 1, 0.5)), new Math(%d, new Pair<>((byte) 2, 1.0)))";
    assertThat(
            run(
                app,
                "combine(BothMpi.TYPE, BothMpi.REDUCE, "
                    + both.formatted(1, 4)
                    + ", "
                    + both.formatted(2, 3)
                    + ")"))
        .isEqualTo(
            "Both[id=Math[at=2, $i=Pair[first=2, second=1.0]], ID=Math[at=4, $i=Pair[first=4, second=2.0]]]");
  }

  @Test
  void wideNestedTypesAndLongArraysFitTheLimitOfAMethod() {
    new Build(folder)
        .with(
            "Inner",
            "@MpiSerializable record Inner("
                + fields("int")
                + ", @Length(1_000_000) long[] all) {}")
        .with(
            "Outer",
            "@MpiSerializable record Outer(" + fields("@Reduce(Reduction.MIN) Inner") + ") {}")
        .compile();
  }

  private static String fields(String type) {
    return IntStream.range(0, 250).mapToObj(i -> type + " f" + i).collect(Collectors.joining(", "));
  }
}
