package dev.mpirecords.internal.topology;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.session.CommunicatorState;
import org.jspecify.annotations.Nullable;

/**
 * Where a grid's halos travel: on a private duplicate, each under a tag of its own. The ranks make
 * their halos in one order, and so count the tags alike.
 */
final class HaloChannel {
  private static final int LOWEST_TAG_BOUND = 32_767;

  private final CommunicatorState grid;
  private @Nullable CommunicatorState duplicate;
  private long halos;

  HaloChannel(CommunicatorState grid) {
    this.grid = grid;
  }

  /** The first call is collective. */
  CommunicatorState communicator() {
    if (duplicate == null) {
      duplicate = Derivations.duplicate(grid);
      grid.onClose(duplicate::close);
    }
    return duplicate;
  }

  /** Call it inside the gate. */
  int nextTag() {
    int bound = CommunicatorCalls.worldAttribute(Constant.TAG_UB).orElse(LOWEST_TAG_BOUND);
    return (int) (halos++ % bound);
  }
}
