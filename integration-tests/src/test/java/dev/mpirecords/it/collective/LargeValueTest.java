package dev.mpirecords.it.collective;

import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Values are counted in units of bytes that are the same on every library, so one run will do. */
@Tag("once")
@Tag("all")
class LargeValueTest {
  @MpiTest(
      ranks = 2,
      timeoutSeconds = 120,
      jvmArgs = {OPTIMIZED, "-Xmx5g"})
  void aGatheredTotalOfMoreThanTwoGibibytesArrivesWhole(Communicator world) {
    int[] lengths = {(1 << 28) + 5, 3};
    long[] mine = new long[lengths[world.rank()]];
    Arrays.setAll(mine, i -> 3L * i + world.rank());

    List<long[]> all = world.gather(MpiType.of(long[].class), mine, 1);

    assertThat(all).hasSize(world.rank() == 1 ? 2 : 0);
    for (int rank = 0; rank < all.size(); rank++) {
      long[] values = all.get(rank);
      int right = 0;
      while (right < values.length && values[right] == 3L * right + rank) {
        right++;
      }
      assertThat(List.of(right, values.length)).containsOnly(lengths[rank]);
    }
  }
}
