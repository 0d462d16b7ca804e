package dev.mpirecords.benchmarks.compiler;

import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Suite;
import dev.mpirecords.benchmarks.report.Cells;
import dev.mpirecords.benchmarks.report.Samples;
import dev.mpirecords.benchmarks.report.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** What the processor adds to a cold run of javac, on sources that hold only annotated types. */
public final class CompilerSuite implements Suite {
  private static final Path FOLDER = Path.of("benchmarks/target/compiler");
  private static final int FEW = 500;
  private static final int MANY = 5000;

  @Override
  public String run(Lab lab) {
    Path sources = writeSources(FEW);
    int rounds = lab.quick() ? 1 : 2;
    double[][] seconds = new double[3][rounds];
    for (int round = 0; round < rounds; round++) {
      long start = System.nanoTime();
      javac(sources, "-proc:none");
      long middle = System.nanoTime();
      seconds[1][round] = secondsInProcessor(sources, "-proc:full");
      seconds[2][round] = (System.nanoTime() - middle) / 1e9;
      seconds[0][round] = (middle - start) / 1e9;
    }
    Samples plain = new Samples(seconds[0]);
    Samples processor = new Samples(seconds[1]);
    Samples total = new Samples(seconds[2]);
    Table<Integer> table =
        Table.withColumns(
            List.of("Types"),
            "javac alone, s",
            "Inside the processor, s",
            "In all, s",
            "In all / javac alone");
    table.row(
        List.of(Cells.count(FEW)),
        List.of(
                Cells.figure(plain),
                Cells.figure(processor),
                Cells.figure(total),
                Cells.figure(total.over(plain)))
            ::get);
    return lab.quick() ? table.toString() : table + "\n" + growthFrom(processor.median());
  }

  private static String growthFrom(double secondsForFew) {
    double seconds = secondsInProcessor(writeSources(MANY), "-proc:only");
    return "%s types take %s s inside the processor, %s times as long.\n"
        .formatted(Cells.count(MANY), Cells.number(seconds), Cells.number(seconds / secondsForFew));
  }

  private static double secondsInProcessor(Path sources, String mode) {
    String output = javac(sources, mode, "-processor", TimedProcessor.class.getName());
    return Long.parseLong(output.lines().toList().getLast()) / 1e9;
  }

  private static String javac(Path sources, String... options) {
    ProcessBuilder javac =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
            "-cp",
            "annotations/target/classes:runtime/target/classes",
            "--processor-path",
            System.getProperty("java.class.path"),
            "-d",
            sources.resolveSibling("classes").toString(),
            "@" + sources);
    javac.command().addAll(List.of(options));
    return Lab.output(javac);
  }

  /** Writes one file for each type, a hundred to a package, and returns the list of them. */
  private static Path writeSources(int types) {
    Path folder = FOLDER.resolve(String.valueOf(types));
    StringJoiner files = new StringJoiner("\n");
    for (int i = 0; i < types; i++) {
      Path file = folder.resolve("p" + i / 100).resolve("T" + i + ".java");
      Lab.write(
          file,
          "package p%d;\nimport dev.mpirecords.annotation.*;\nimport java.util.*;\n@MpiSerializable\n%s\n"
              .formatted(i / 100, declaration(i)));
      files.add(file.toString());
    }
    Path list = folder.resolve("sources");
    Lab.write(list, files.toString());
    return list;
  }

  /** In turn: a flat record, one that nests it, a mutable class and a variable-size record. */
  private static String declaration(int i) {
    return switch (i % 4) {
      case 0 -> "public record T%d(double x, double y, double z) {}".formatted(i);
      case 1 ->
          "public record T%d(int id, T%d position, T%2$d velocity, float mass, byte kind) {}"
              .formatted(i, i - 1);
      case 2 ->
          "public class T%d { long step; @Length(4) double[] sums; boolean done; }".formatted(i);
      default ->
          "public record T%d(String name, List<T%d> items, Map<String, Double> totals) {}"
              .formatted(i, i - 2);
    };
  }
}
