package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Operand;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where a neighbour all-to-all puts the blocks of a rank that is a neighbour several times, as in a
 * periodic dimension of length 1 or 2. The standard says that block {@code s} arrives as block
 * {@code s ^ 1}. What libraries do differs by release and by function, so each function is tried
 * once, on a grid of this process alone.
 */
enum EdgeOrder implements Operand.BlockOrder {
  STANDARD,
  AS_SENT,
  REVERSED;

  static final int[] ALL_ONE_RANK = new int[4];

  private static final class Observed {
    static final EdgeOrder UNIFORM = observe(false, false);
    static final EdgeOrder UNIFORM_ASYNC = observe(false, true);
    static final EdgeOrder COUNTED = observe(true, false);
    static final EdgeOrder COUNTED_ASYNC = observe(true, true);
  }

  static EdgeOrder of(boolean counted, boolean async) {
    if (counted) {
      return async ? Observed.COUNTED_ASYNC : Observed.COUNTED;
    }
    return async ? Observed.UNIFORM_ASYNC : Observed.UNIFORM;
  }

  /** Whether this function would misplace blocks. All ranks of a grid get the same answer. */
  static boolean misplaces(int[] neighbors, boolean counted, boolean async) {
    for (int slot = 0; slot < neighbors.length; slot += 2) {
      if (isDoubled(slot, neighbors) && of(counted, async).owner(slot, neighbors) != slot) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDoubled(int slot, int[] neighbors) {
    return neighbors[slot] >= 0 && neighbors[slot] == neighbors[slot ^ 1];
  }

  /** The slot that should have what the library puts into this one. */
  @Override
  public int owner(int slot, int[] neighbors) {
    if (this == STANDARD || !isDoubled(slot, neighbors)) {
      return slot;
    }
    return (this == AS_SENT ? slot : mirrored(slot, neighbors)) ^ 1;
  }

  /** Among the slots of the same neighbour, the one as far from the end as this from the start. */
  private static int mirrored(int slot, int[] neighbors) {
    int mirror = neighbors.length;
    for (int i = 0; i <= slot; i++) {
      if (neighbors[i] == neighbors[slot]) {
        do {
          mirror--;
        } while (neighbors[mirror] != neighbors[slot]);
      }
    }
    return mirror;
  }

  private static EdgeOrder observe(boolean counted, boolean async) {
    int[] arrived =
        exchangeWithSelf(
            () ->
                CommunicatorCalls.cartesian(
                    Predefined.COMM_SELF.handle(), new int[] {1, 1}, new boolean[] {true, true}),
            counted,
            async);
    for (EdgeOrder order : values()) {
      int[] expected = new int[arrived.length];
      Arrays.setAll(expected, slot -> order.owner(slot, ALL_ONE_RANK) ^ 1);
      if (Arrays.equals(arrived, expected)) {
        return order;
      }
    }
    throw new MpiSetupException(
        Library.loaded().path()
            + " mixes up a neighbor exchange on short periodic dimensions, as "
            + Arrays.toString(arrived)
            + ". Use shift and sendReceive.");
  }

  /**
   * Sends each block's number through a topology in which this process is its own neighbour four
   * times. Only one thread at a time may derive that from {@code MPI_COMM_SELF}.
   */
  static synchronized int[] exchangeWithSelf(
      Supplier<Optional<OwnedHandle>> topology, boolean counted, boolean async) {
    Operand send = new Operand();
    Operand receive = new Operand();
    try (Arena arena = Arena.ofConfined();
        OwnedHandle alone = topology.get().orElseThrow()) {
      MemorySegment arrived = arena.allocate(ValueLayout.JAVA_INT, ALL_ONE_RANK.length);
      long type = Predefined.INT32_T.handle();
      send.set(arena.allocateFrom(ValueLayout.JAVA_INT, 0, 1, 2, 3).address(), 1, type);
      receive.set(arrived.address(), 1, type);
      if (counted) {
        send.arrange(STANDARD, ALL_ONE_RANK);
        receive.arrange(STANDARD, ALL_ONE_RANK);
      }
      send.marshal(false, 1);
      receive.marshal(false, 1);
      Movement exchange = Movement.NEIGHBOR_ALL_TO_ALL;
      long request =
          counted
              ? CollectiveCalls.counted(exchange, false, send, receive, 0, alone.value(), async)
              : CollectiveCalls.uniform(exchange, false, send, receive, 0, alone.value(), async);
      if (async) {
        RequestCalls.spinOn(request);
      }
      return arrived.toArray(ValueLayout.JAVA_INT);
    } finally {
      send.release();
      receive.release();
    }
  }
}
