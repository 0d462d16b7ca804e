package dev.mpirecords;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.collective.BlockLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlocksTest {
  @Test
  void blocksFollowEachOtherUnlessPlaced() {
    Blocks blocks = Blocks.of(3, 0, 4);

    assertThat(blocks).isEqualTo(Blocks.of(List.of(3, 0, 4)).at(0, 3, 3));
    assertThat(blocks).isEqualTo(Blocks.of(new int[] {3, 0, 4})).isNotEqualTo(blocks.at(4, 0, 0));
    assertThat(blocks.total()).isEqualTo(7);
  }

  @Test
  void anEvenDivisionGivesTheRestToTheFirstBlocks() {
    assertThat(Blocks.even(11, 4)).isEqualTo(Blocks.of(3, 3, 3, 2));
    assertThat(Blocks.even(1, 3)).isEqualTo(Blocks.of(1, 0, 0));
  }

  @Test
  void changingTheArraysAfterwardsChangesNothing() {
    long[] numbers = {1, 2};
    Blocks blocks = Blocks.of(numbers).at(numbers);
    numbers[1] = 9;

    assertThat(blocks).hasToString("blocks of [1, 2] at [1, 2]");
  }

  @Test
  void numbersThatDescribeNoMemoryAreRefused() {
    assertThatThrownBy(() -> Blocks.of(1, -1)).hasMessageContaining("count of block 1 is -1");
    assertThatThrownBy(() -> Blocks.of(1).at(-2)).hasMessageContaining("offset of block 0 is -2");
    assertThatThrownBy(() -> Blocks.of(1, Long.MAX_VALUE)).isInstanceOf(MpiUsageException.class);
    assertThatThrownBy(() -> Blocks.of(1, 2).at(0)).hasMessageContaining("2 counts but 1 offsets");
    assertThatThrownBy(() -> Blocks.even(5, 0)).hasMessageContaining("into 0 blocks");
  }

  @Test
  void blocksOverlapExactlyWhenTwoShareAnElement() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      long[] counts = random.longs(4, 0, 4).toArray();
      long[] offsets = random.longs(4, 0, 12).toArray();
      int[] owners = new int[16];
      for (int block = 0; block < counts.length; block++) {
        for (int i = 0; i < counts[block]; i++) {
          owners[(int) offsets[block] + i]++;
        }
      }

      assertThat(new BlockLayout(counts, offsets).overlapping)
          .isEqualTo(Arrays.stream(owners).anyMatch(n -> n > 1));
    }
  }
}
