package dev.mpirecords.it.reduce;

import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import org.junit.jupiter.api.Tag;

/** Takes seconds and gigabytes, and is split into pieces alike on every library. */
@Tag("once")
@Tag("all")
class LargeReductionTest {
  private static final long COUNT = (1L << 31) + 16;
  private static final long[] PROBES = {
    0, (1L << 30) - 1, 1L << 30, (1L << 31) - 1, 1L << 31, COUNT - 1
  };

  @MpiTest(timeoutSeconds = 120, jvmArgs = OPTIMIZED)
  void moreElementsThanAnIntCanCountAreAllCombined(Communicator world) {
    try (MpiBuffer<Byte> buffer = MpiType.of(byte.class).allocate(COUNT)) {
      for (int i = 0; i < PROBES.length; i++) {
        buffer.set(PROBES[i], (byte) (i + 1 + world.rank()));
      }
      world.allReduceInPlaceAsync(buffer, Op.max()).await();
      for (int i = 0; i < PROBES.length; i++) {
        assertThat(buffer.get(PROBES[i])).isEqualTo((byte) (i + 2));
      }

      world.reduceScatterInPlace(buffer, Blocks.of(COUNT - 16, 16), Op.sum());
      if (world.rank() == 0) {
        assertThat(buffer.get(PROBES[1])).isEqualTo((byte) 6);
        assertThat(buffer.get(PROBES[3])).isEqualTo((byte) 10);
      } else {
        assertThat(buffer.get(0)).isEqualTo((byte) 12);
        assertThat(buffer.get(15)).isEqualTo((byte) 14);
      }
    }
  }
}
