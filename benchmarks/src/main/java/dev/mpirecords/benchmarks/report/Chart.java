package dev.mpirecords.benchmarks.report;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Draws one-way time by message size as SVG, on logarithmic axes, in panels side by side. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
public final class Chart {
  /** Nanoseconds by the number of records. Ours are drawn solid and thick. */
  public record Line(String label, String colour, boolean ours, SortedMap<Integer, Double> nanos) {
    double last() {
      return nanos.lastEntry().getValue();
    }
  }

  public record Panel(String title, List<Line> lines) {}

  private static final List<String> TIMES =
      List.of("0.1 µs", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s", "10 s");
  private static final List<String> SIZES = List.of("1", "100", "10,000", "1,000,000");
  private static final int PANEL_WIDTH = 490;
  private static final int LEFT = 56;
  private static final int PLOT_WIDTH = 300;
  private static final int BOTTOM = 400;
  private static final int DECADE = 42;
  private static final int LABEL_HEIGHT = 14;

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  public static String draw(String title, List<Panel> panels) {
    Chart chart = new Chart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
        PANEL_WIDTH * panels.size(), BOTTOM + 48);
    chart.add("<rect width='100%%' height='100%%' fill='white'/>");
    chart.add("<text x='%d' y='22' font-size='15' font-weight='bold'>%s</text>", LEFT, title);
    for (int i = 0; i < panels.size(); i++) {
      chart.add("<g transform='translate(%d 0)'>", i * PANEL_WIDTH + LEFT);
      chart.axes(panels.get(i).title());
      chart.lines(panels.get(i).lines());
      chart.add("</g>");
    }
    chart.add("</svg>");
    return chart.svg.toString();
  }

  private void axes(String title) {
    add("<text y='50' font-size='13' font-weight='bold'>%s</text>", title);
    for (int i = 0; i < TIMES.size(); i++) {
      int y = BOTTOM - i * DECADE;
      add("<path d='M0 %dh%d' stroke='#e4e4e4'/>", y, PLOT_WIDTH);
      add("<text x='-8' y='%d' text-anchor='end' fill='#555'>%s</text>", y + 4, TIMES.get(i));
    }
    for (int i = 0; i < SIZES.size(); i++) {
      add(
          "<text x='%d' y='%d' text-anchor='middle' fill='#555'>%s</text>",
          i * PLOT_WIDTH / (SIZES.size() - 1), BOTTOM + 18, SIZES.get(i));
    }
    add(
        "<text x='%d' y='%d' text-anchor='middle' fill='#555'>records per message</text>",
        PLOT_WIDTH / 2, BOTTOM + 36);
  }

  private void lines(List<Line> lines) {
    double labelY = 0;
    for (Line line :
        lines.stream().sorted(Comparator.comparingDouble(Line::last).reversed()).toList()) {
      String points =
          line.nanos().entrySet().stream()
              .map(point -> format("%.1f,%.1f", x(point.getKey()), y(point.getValue())))
              .collect(Collectors.joining(" "));
      add(
          "<polyline points='%s' fill='none' stroke='%s' %s/>",
          points,
          line.colour(),
          line.ours() ? "stroke-width='2.5'" : "stroke-width='1.5' stroke-dasharray='5 3'");
      labelY = Math.max(y(line.last()) + 4, labelY + LABEL_HEIGHT);
      add(
          "<text x='%d' y='%.1f' fill='%s' font-weight='%s'>%s</text>",
          PLOT_WIDTH + 6, labelY, line.colour(), line.ours() ? "bold" : "normal", line.label());
    }
  }

  private static double x(int count) {
    return Math.log10(count) / 6 * PLOT_WIDTH;
  }

  private static double y(double nanos) {
    return BOTTOM - Math.log10(nanos / 100) * DECADE;
  }

  private void add(String pattern, Object... values) {
    svg.append(format(pattern, values)).append('\n');
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
