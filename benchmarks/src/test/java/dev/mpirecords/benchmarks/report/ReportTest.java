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
  void aTargetIsJudgedBeforeRounding() {
    assertThat(Cells.judged(new Samples(1.1004), 1.1)).isEqualTo("1.10 **missed**");
    assertThat(Cells.judged(new Samples(1.0996), 1.1)).isEqualTo("1.10 met");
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
