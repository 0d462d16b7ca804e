package dev.mpirecords.internal.message;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Errors;

/**
 * Checks ranks and tags before MPI sees them. A wrong negative number is a wildcard in some
 * library, and libraries built without argument checks would crash.
 */
final class Addressing {
  /** The least {@code MPI_TAG_UB} that the standard allows. */
  private static final int PORTABLE_TAG_LIMIT = 32767;

  private final int size;

  Addressing(int size) {
    this.size = size;
  }

  private static final class Limit {
    static final int TAG =
        CommunicatorCalls.worldAttribute(Constant.TAG_UB).orElse(PORTABLE_TAG_LIMIT);
  }

  void checkSend(String function, int destination, int tag) {
    if (destination != Envelope.PROC_NULL) {
      checkRank(function, "destination", destination);
    }
    checkTag(function, tag);
  }

  void checkReceive(String function, int source, int tag) {
    if (source != Envelope.ANY_SOURCE && source != Envelope.PROC_NULL) {
      checkRank(function, "source", source);
    }
    if (tag != Envelope.ANY_TAG) {
      checkTag(function, tag);
    }
  }

  private void checkRank(String function, String role, int rank) {
    if (rank < 0 || rank >= size) {
      throw Errors.refusal(
          function,
          Constant.ERR_RANK,
          "The %s is %d, but this communicator has ranks 0 to %d.%s"
              .formatted(
                  role,
                  rank,
                  size - 1,
                  size == 1 ? " For more ranks, start the program with mpiexec -n." : ""));
    }
  }

  private static void checkTag(String function, int tag) {
    if (tag < 0 || (tag > PORTABLE_TAG_LIMIT && tag > Limit.TAG)) {
      throw Errors.refusal(
          function,
          Constant.ERR_TAG,
          "The tag is %d, but this library takes 0 to %d.".formatted(tag, Limit.TAG));
    }
  }

  /** Such as "rank 2 (tag 7)". */
  static String describe(int peer, int tag) {
    String who =
        peer == Envelope.ANY_SOURCE
            ? "any rank"
            : peer == Envelope.PROC_NULL ? "PROC_NULL" : "rank " + peer;
    return who + (tag == Envelope.ANY_TAG ? " (any tag)" : " (tag " + tag + ")");
  }
}
