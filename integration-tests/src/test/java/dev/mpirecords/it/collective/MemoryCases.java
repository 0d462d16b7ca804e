package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.rootOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;

/** What the buffer forms do with memory: other datatypes, allocation and lifetime. */
interface MemoryCases {
  @OnOneToFourRanks
  default void columnsOfAMatrixAreScatteredAndGatheredThroughADatatype(Communicator world) {
    int size = world.size();
    int root = rootOf(world);
    double[] matrix = IntStream.range(0, 3 * size).asDoubleStream().toArray();
    double[] column = new double[3];
    try (Datatype strided = Datatype.of(MpiType.DOUBLE).vector(3, 1, size);
        Datatype columns = strided.resized(0, Double.BYTES);
        MpiBuffer<Double> gathered = MpiType.DOUBLE.allocate(matrix.length)) {
      world.scatter(columns.over(MpiBuffer.of(matrix), size), MpiBuffer.of(column), root);
      int me = world.rank();
      assertThat(column).containsExactly(me, me + size, me + 2 * size);

      world.gather(MpiBuffer.of(column), columns.over(gathered, size), root);
      assertThat(gathered.segment().toArray(ValueLayout.JAVA_DOUBLE))
          .isEqualTo(me == root ? matrix : new double[matrix.length]);
    }
  }

  @OnOneToFourRanks
  default void aBroadcastThroughADatatypeLeavesTheRestAlone(Communicator world) {
    int me = world.rank();
    int root = rootOf(world);
    int[] values = {me, me, me, me};
    try (Datatype everyOther = Datatype.of(MpiType.INT).vector(2, 1, 2)) {
      world.broadcast(everyOther.over(MpiBuffer.of(values), 1), root);
    }

    assertThat(values).containsExactly(root, me, root, me);
  }

  @MpiTest(ranks = 1)
  default void warmCallsOnHeapBuffersAllocateNothing(Communicator world) {
    MpiBuffer<Double> send = MpiBuffer.of(new double[100]);
    MpiBuffer<Double> receive = MpiBuffer.of(new double[100]);
    Blocks blocks = Blocks.of(100);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 200 && least > 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 200; i++) {
        world.barrier();
        world.broadcast(send, 0);
        world.gather(send, receive, 0);
        world.scatter(send, blocks, receive, 0);
        world.allGatherInPlace(send);
        world.allToAll(send, blocks, receive, blocks);
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }

    assertThat(least).isZero();
  }

  @MpiTest(ranks = 2)
  default void aBufferCannotBeClosedUntilItsCollectiveHasEnded(Communicator world) {
    MpiBuffer<Integer> buffer = MpiType.INT.allocate(2);
    buffer.set(world.rank(), world.rank() + 5);
    Request<Void> request = world.allGatherInPlaceAsync(buffer);

    assertRefused(buffer::close, "still using");
    request.await();
    assertThat(List.of(buffer.get(0), buffer.get(1))).containsExactly(5, 6);
    buffer.close();
  }
}
