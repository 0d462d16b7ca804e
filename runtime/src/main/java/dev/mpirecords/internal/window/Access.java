package dev.mpirecords.internal.window;

import dev.mpirecords.internal.ffi.call.WindowCalls;
import dev.mpirecords.internal.reduce.PrimitiveOp;
import org.jspecify.annotations.Nullable;

/**
 * The ways to reach a rank's memory. Each only starts the work, which a flush completes. Records
 * move as bytes and are combined as primitives: {@code Quirk.STRUCT_ACCUMULATE_CRASHES}.
 */
enum Access {
  PUT,
  GET,
  ACCUMULATE,
  FETCH_AND_OP,
  COMPARE_AND_SWAP;

  /** An atomic access has its operand at the origin, and these after it. */
  static final long OLD = 16;

  static final long EXPECTED = 32;
  static final long ATOMIC_BYTES = 48;

  /** MPI 3 counts in ints. */
  private static final long MOST_BYTES = 1 << 30;

  /** All but {@link #PUT} and {@link #GET} need the op, if only for its datatype. */
  @SuppressWarnings("NullAway")
  void start(
      long origin, long bytes, @Nullable PrimitiveOp op, int rank, long offset, long window) {
    if (this == FETCH_AND_OP) {
      WindowCalls.fetchAndOp(
          origin, origin + OLD, op.datatype(), op.handle(), rank, offset, window);
    } else if (this == COMPARE_AND_SWAP) {
      WindowCalls.compareAndSwap(
          origin, origin + EXPECTED, origin + OLD, op.datatype(), rank, offset, window);
    } else {
      for (long done = 0; done < bytes; done += MOST_BYTES) {
        int piece = (int) Math.min(bytes - done, MOST_BYTES);
        if (this == PUT) {
          WindowCalls.put(origin + done, piece, rank, offset + done, window);
        } else if (this == GET) {
          WindowCalls.get(origin + done, piece, rank, offset + done, window);
        } else {
          int count = (int) (piece / op.unitBytes());
          WindowCalls.accumulate(
              origin + done, count, op.datatype(), op.handle(), rank, offset + done, window);
        }
      }
    }
  }
}
