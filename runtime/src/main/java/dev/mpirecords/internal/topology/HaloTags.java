package dev.mpirecords.internal.topology;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;

/** Gives each halo of a grid a tag of its own. All ranks make their halos in the same order. */
final class HaloTags {
  private static final int LOWEST_TAG_BOUND = 32_767;

  private long halos;

  int next() {
    int bound = CommunicatorCalls.worldAttribute(Constant.TAG_UB).orElse(LOWEST_TAG_BOUND);
    return (int) (halos++ % bound);
  }
}
