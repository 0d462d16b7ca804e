package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Counts and totals past 2^31, which Open MPI reaches by derived types and MPICH by _c forms. */
@Tag("per-library")
@Tag("slow")
class LargeCountTest {
  private static final long PAST_INT = (1L << 31) + 3;
  private static final MpiType<Byte> BYTE = MpiType.of(byte.class);

  /** Fills a block with the rank's number, and marks its two ends. */
  private static void fill(MpiBuffer<Byte> block, int rank) {
    block.segment().fill((byte) (rank + 1));
    block.set(0, (byte) (rank + 10));
    block.set(block.count() - 1, (byte) (rank + 20));
  }

  private static void assertFilled(MpiBuffer<Byte> block, int rank) {
    long last = block.count() - 1;
    assertThat(List.of(block.get(0), block.get(last)))
        .containsExactly((byte) (rank + 10), (byte) (rank + 20));
    MemorySegment inside = block.segment().asSlice(1, last - 1);
    assertThat(block.get(1)).isEqualTo((byte) (rank + 1));
    // Equal to itself shifted by one means that all its bytes are the same.
    assertThat(MemorySegment.mismatch(inside, 0, last - 2, inside, 1, last - 1)).isEqualTo(-1);
  }

  @MpiTest(ranks = 2, timeoutSeconds = 120, jvmArgs = OPTIMIZED)
  void buffersOfMoreElementsThanAnIntCountsArriveWhole(Communicator world) {
    int me = world.rank();
    try (MpiBuffer<Byte> memory = BYTE.allocate(PAST_INT + 11)) {
      MpiBuffer<Byte> one = memory.slice(0, PAST_INT);
      fill(one, me);
      world.broadcast(one, 1);
      assertFilled(one, 1);

      Blocks halves = Blocks.even(memory.count(), 2);
      fill(block(memory, halves, me), me);
      world.gatherInPlace(me == 1 ? memory : block(memory, halves, me), 1);
      if (me == 1) {
        assertFilled(block(memory, halves, 0), 0);
        assertFilled(block(memory, halves, 1), 1);
      }

      // An offset past 2^31 that shares no divisor with the counts.
      Blocks farApart = Blocks.of(5, 7).at(PAST_INT, 0);
      fill(block(memory, farApart, me), me + 2);
      world.allGatherInPlaceAsync(memory, farApart).await();
      assertFilled(block(memory, farApart, 0), 2);
      assertFilled(block(memory, farApart, 1), 3);

      // A count past 2^31, whose divisor is all that a library without large counts can use.
      Blocks uneven = Blocks.of(PAST_INT + 1, 8);
      fill(block(memory, uneven, me), me + 4);
      world.gatherInPlace(me == 1 ? memory : block(memory, uneven, me), uneven, 1);
      if (me == 1) {
        assertFilled(block(memory, uneven, 0), 4);
        assertFilled(block(memory, uneven, 1), 5);
      }

      if (MpiUnderTest.isOpenMpi()) {
        Blocks coprime = Blocks.of(PAST_INT, 2);
        assertRefused(() -> world.allGatherInPlace(memory, coprime), "Block 0", "large counts");
      }
      world.barrier();
    }
  }

  private static MpiBuffer<Byte> block(MpiBuffer<Byte> memory, Blocks blocks, int rank) {
    return memory.slice(blocks.offset(rank), blocks.count(rank));
  }
}
