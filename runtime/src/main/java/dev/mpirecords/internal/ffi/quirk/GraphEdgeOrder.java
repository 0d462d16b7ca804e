package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.ffi.call.Operand;
import java.util.Arrays;

/**
 * Where a neighbour all-to-all puts the blocks of several edges from one rank of a graph. The
 * standard says that they arrive in the order sent. As with {@link EdgeOrder}, each function is
 * tried once, on a graph of this process alone.
 */
enum GraphEdgeOrder implements Operand.BlockOrder {
  STANDARD,
  REVERSED;

  private static final class Observed {
    static final GraphEdgeOrder UNIFORM = observe(false, false);
    static final GraphEdgeOrder UNIFORM_ASYNC = observe(false, true);
    static final GraphEdgeOrder COUNTED = observe(true, false);
    static final GraphEdgeOrder COUNTED_ASYNC = observe(true, true);
  }

  static GraphEdgeOrder of(boolean counted, boolean async) {
    if (counted) {
      return async ? Observed.COUNTED_ASYNC : Observed.COUNTED;
    }
    return async ? Observed.UNIFORM_ASYNC : Observed.UNIFORM;
  }

  /** The slot that should have what the library puts into this one. The sources are sorted. */
  @Override
  public int owner(int slot, int[] sources) {
    return this == STANDARD
        ? slot
        : countBelow(sources[slot], sources) + countBelow(sources[slot] + 1, sources) - 1 - slot;
  }

  private static int countBelow(int rank, int[] sorted) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < rank) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static GraphEdgeOrder observe(boolean counted, boolean async) {
    int[] self = EdgeOrder.ALL_ONE_RANK;
    int[] arrived =
        EdgeOrder.exchangeWithSelf(
            () ->
                CommunicatorCalls.graph(
                    Predefined.COMM_SELF.handle(), Neighborhood.ofGraph(self, self)),
            counted,
            async);
    for (GraphEdgeOrder order : values()) {
      int[] expected = new int[arrived.length];
      Arrays.setAll(expected, slot -> order.owner(slot, self));
      if (Arrays.equals(arrived, expected)) {
        return order;
      }
    }
    throw new MpiSetupException(
        Library.loaded().path()
            + " mixes up a neighbor exchange on a graph, as "
            + Arrays.toString(arrived)
            + ". Use sendAsync and receive.");
  }
}
