package dev.mpirecords.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A Markdown table whose rows have some labels, and then a cell for each column. */
public final class Table<C> {
  private final List<C> columns;
  private final StringBuilder text = new StringBuilder();

  public Table(List<String> labels, List<C> columns, Function<C, String> heading) {
    this.columns = columns;
    row(labels, heading);
    text.append("|---".repeat(labels.size() + columns.size())).append("|\n");
  }

  /** A table whose columns are known by their numbers. */
  public static Table<Integer> withColumns(List<String> labels, String... headings) {
    return new Table<>(
        labels, IntStream.range(0, headings.length).boxed().toList(), column -> headings[column]);
  }

  public void row(List<String> labels, Function<C, String> cell) {
    List<String> cells = new ArrayList<>(labels);
    columns.forEach(column -> cells.add(cell.apply(column)));
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
