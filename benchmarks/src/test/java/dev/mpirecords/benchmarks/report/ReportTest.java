package dev.mpirecords.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void aRatioIsTheMedianOfTheRoundsWithHalfTheDistanceBetweenQuartiles() {
    Samples ratio = new Samples(10, 4, 9, 8, 50, 7).over(new Samples(10, 2, 3, 2, 10));

    assertThat(Cells.figure(ratio)).isEqualTo("3.00 ±1.00");
  }

  @Test
  void aLossIsBoldEvenIfRoundingHidesIt() {
    assertThat(Cells.ours(new Samples(1.0004))).isEqualTo("**1.00**");
    assertThat(Cells.ours(new Samples(0.9996))).isEqualTo("1.00");
  }

  @Test
  void aSuiteReplacesOnlyItsOwnPartOfThePage() {
    String page = "<!-- bench a -->\nold\n<!-- end -->\ntext\n<!-- bench b -->\nold\n<!-- end -->";

    assertThat(Page.replace(page, "b", "new\n"))
        .isEqualTo(
            "<!-- bench a -->\nold\n<!-- end -->\ntext\n<!-- bench b -->\nnew\n<!-- end -->");
    assertThatThrownBy(() -> Page.replace(page, "c", "")).hasMessageContaining("<!-- bench c -->");
  }
}
