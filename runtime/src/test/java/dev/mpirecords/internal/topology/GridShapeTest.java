package dev.mpirecords.internal.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import org.junit.jupiter.api.Test;

class GridShapeTest {
  private static final int NOBODY = Communicator.PROC_NULL;

  /** Two rows of three, in which only a row wraps around. */
  private static final GridShape GRID =
      GridShape.of(6, new int[] {2, 0}, new boolean[] {false, true}, _ -> new int[] {2, 3});

  @Test
  void ranksCountRowByRow() {
    for (int rank = 0; rank < 6; rank++) {
      int[] place = {rank / 3, rank % 3};

      assertThat(GRID.coordinatesOf(rank)).isEqualTo(place);
      assertThat(GRID.rankAt(place)).isEqualTo(rank);
    }
  }

  @Test
  void onlyAPeriodicDimensionWrapsAround() {
    assertThat(GRID.neighbors(0)).containsExactly(NOBODY, 3, 2, 1);
    assertThat(GRID.neighbors(5)).containsExactly(2, NOBODY, 4, 3);
    assertThat(GRID.rankAt(new int[] {1, -4})).isEqualTo(5);
    assertThat(GRID.rankAt(new int[] {2, 0})).isEqualTo(NOBODY);
  }

  @Test
  void stepsPastAnIntDoNotOverflow() {
    // 2^31 leaves 2 when it is divided by 3.
    assertThat(GRID.moved(4, 1, 1L << 31)).isEqualTo(3);
    assertThat(GRID.moved(4, 0, 1L << 32)).isEqualTo(NOBODY);
  }

  @Test
  void aSubgridKeepsTheLengthAndPeriodOfItsDimensions() {
    GridShape row = GRID.keeping(new boolean[] {false, true});

    assertThat(row.dimensions()).containsExactly(3);
    assertThat(row.periodic()).containsExactly(true);
    assertThatThrownBy(() -> GRID.keeping(new boolean[2])).hasMessageContaining("no dimension");
  }

  @Test
  void dimensionsThatCannotHoldTheRanksAreRefused() {
    for (int[] lengths : new int[][] {{4, 0}, {2, 2}, {3, 1}, {-2, -3}, {65_536, 65_536}}) {
      assertThatThrownBy(() -> GridShape.of(6, lengths, new boolean[2], given -> given))
          .hasMessageContaining("cannot hold exactly 6 ranks");
    }
  }

  @Test
  void aRankOrDimensionOutsideTheGridIsRefused() {
    assertThatThrownBy(() -> GRID.coordinatesOf(6)).hasMessageContaining("no rank 6");
    assertThatThrownBy(() -> GRID.coordinatesOf(NOBODY)).hasMessageContaining("PROC_NULL");
    assertThatThrownBy(() -> GRID.moved(0, 2, 1)).hasMessageContaining("no dimension 2");
  }
}
