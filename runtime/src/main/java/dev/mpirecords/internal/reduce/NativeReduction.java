package dev.mpirecords.internal.reduce;

import dev.mpirecords.datatype.commit.CommittedTypes;
import dev.mpirecords.ffi.Constant;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.ffi.ReductionCalls;
import dev.mpirecords.ffi.RequestCalls;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.memory.Staging;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A reduction that MPI carries out on native memory. A subclass binds the op, puts the operands in
 * their type's own layout, and describes them to {@link #arrange}.
 *
 * <p>Past 2^31 units it becomes several calls. Elements are independent, so that works with every
 * op, whereas a derived datatype would rule out the predefined ones.
 */
abstract class NativeReduction<R extends @Nullable Object> extends Collective<R> {
  private static final int PIECE = 1 << 30;

  final BoundOp op = new BoundOp();
  Pattern pattern = Pattern.ALL_REDUCE;

  /** For reduceScatter, each rank's number of elements, or null if they are equal. */
  long @Nullable [] shares;

  private long count;
  private long input;
  private long output;
  private long destination;
  private boolean inPlace;

  private final Parcel widened = new Parcel();
  private final Parcel nativeShares = new Parcel();

  /** Takes MPI's output where the destination cannot. */
  private final Parcel detour = new Parcel();

  /** The requests of a split reduction, besides the one that the frame tests. */
  private final Queue<Long> pieces = new ArrayDeque<>(0);

  final boolean hasResult() {
    return pattern.givesResultTo(channel.rank(), root());
  }

  /** The number of elements that this rank gets, when each rank gives {@code elements}. */
  final long resultCount(long elements) {
    if (pattern == Pattern.REDUCE_SCATTER) {
      return share(channel.rank(), elements);
    }
    return hasResult() ? elements : 0;
  }

  private long share(int rank, long elements) {
    return shares == null ? elements / channel.size() : shares[rank];
  }

  /**
   * Says where the operands are.
   *
   * @param to where the result goes; ignored on a rank that gets none
   * @param overwrite whether {@code from} and {@code to} are one buffer
   */
  final void arrange(long from, long to, long elements, boolean overwrite) {
    count = elements;
    input = from;
    destination = to;
    output = hasResult() ? to : 0;
    inPlace = overwrite && hasResult();
    FunctionCode<?> function = op.function();
    if (function != null && function.isWidened()) {
      input = stage(widened, op.bytes(count));
      function.widen(from, widened.staged(), count);
      takeDetour(resultCount(count));
    } else if (inPlace && !worksInPlace()) {
      takeDetour(resultCount(count));
    }
    if (pattern == Pattern.EXCLUSIVE_SCAN && !hasResult()) {
      // Libraries may use the first rank's receive buffer as working space.
      takeDetour(count);
    }
  }

  private boolean worksInPlace() {
    if (pattern == Pattern.REDUCE) {
      return ReductionCalls.canReduceInPlaceAt(root());
    }
    // A split scatter's result would land on input that other pieces still need.
    return pattern != Pattern.REDUCE_SCATTER
        || (!isSplit() && (shares == null || ReductionCalls.canScatterCountsInPlace()));
  }

  private void takeDetour(long elements) {
    output = stage(detour, op.bytes(elements));
    if (op.isPadded() && hasResult()) {
      // MPI skips the padding, which must not bring another call's data along.
      detour.staged().fill((byte) 0);
    }
    inPlace = false;
  }

  /** Gives a parcel fresh staging memory, and returns its address. */
  static long stage(Parcel parcel, long bytes) {
    parcel.release();
    parcel.accept(Staging.acquire(bytes), bytes);
    return parcel.address();
  }

  /** Whether one MPI call cannot do it. All ranks come to the same answer. */
  private boolean isSplit() {
    return op.units(count) > Integer.MAX_VALUE
        || (pattern == Pattern.REDUCE_SCATTER
            && op.isPaddedInOrder()
            && count > 0
            && (shares == null || Arrays.stream(shares).distinct().count() == 1)
            && !ReductionCalls.canScatterPaddedInOrder(channel.size()));
  }

  @Override
  protected long communicate(boolean async) {
    if (!isSplit()) {
      return call(pattern, input, output, (int) op.units(count), root(), async);
    }
    markMidway();
    if (pattern == Pattern.REDUCE_SCATTER) {
      long from = input;
      for (int rank = 0; rank < channel.size(); rank++) {
        long elements = share(rank, count);
        callInPieces(Pattern.REDUCE, from, elements, rank, async);
        from += op.bytes(elements);
      }
    } else {
      callInPieces(pattern, input, count, root(), async);
    }
    return async ? pieces.remove() : NO_REQUEST;
  }

  private void callInPieces(Pattern each, long from, long elements, int root, boolean async) {
    long units = op.units(elements);
    for (long done = 0; done < units; done += PIECE) {
      long offset = done * op.unitBytes();
      int piece = (int) Math.min(PIECE, units - done);
      long request = call(each, from + offset, output + offset, piece, root, async);
      if (async) {
        pieces.add(request);
      }
    }
  }

  private long call(Pattern which, long from, long to, int units, int root, boolean async) {
    long in = inPlace ? Constant.IN_PLACE.value() : from;
    boolean asBytes =
        which == Pattern.REDUCE
            && units > 1
            && op.isPadded()
            && !ReductionCalls.canReducePadded(channel.size());
    long type = asBytes ? CommittedTypes.byteRun(op.unitBytes()) : op.datatype();
    long handle = op.handle();
    if (units == 0 && !ReductionCalls.canReduceNothingInOrder()) {
      // With no elements, any op gives the same result.
      type = Predefined.BYTE.handle();
      handle = Predefined.BOR.handle();
    }
    long comm = channel.handle();
    return switch (which) {
      case REDUCE -> ReductionCalls.reduce(in, to, units, type, handle, root, comm, async);
      case ALL_REDUCE -> ReductionCalls.allReduce(in, to, units, type, handle, comm, async);
      case SCAN -> ReductionCalls.scan(in, to, units, type, handle, comm, async);
      case EXCLUSIVE_SCAN -> ReductionCalls.exclusiveScan(in, to, units, type, handle, comm, async);
      case REDUCE_SCATTER ->
          shares == null
              ? ReductionCalls.reduceScatterBlock(
                  in, to, units / channel.size(), type, handle, comm, async)
              : ReductionCalls.reduceScatter(in, to, stageShares(), type, handle, comm, async);
    };
  }

  private long stageShares() {
    long address = stage(nativeShares, (long) channel.size() * Integer.BYTES);
    for (int rank = 0; rank < channel.size(); rank++) {
      nativeShares
          .staged()
          .setAtIndex(ValueLayout.JAVA_INT, rank, (int) op.units(share(rank, count)));
    }
    return address;
  }

  @Override
  protected final boolean advanceOthers() {
    while (!pieces.isEmpty() && RequestCalls.test(pieces.element())) {
      pieces.remove();
    }
    return pieces.isEmpty();
  }

  /** Throws if the op failed, and otherwise leaves the result where {@link #arrange} was told. */
  final void deliver() {
    Throwable failure = op.failure();
    FunctionCode<?> function = op.function();
    if (failure != null) {
      if (function == null || !function.hasMarkedFailure()) {
        // The other ranks would take a partial result for the whole.
        failMidway(failure);
      }
      throw OpFailure.rethrow(verb(), failure);
    }
    long elements = resultCount(count);
    if (function != null && function.isSpoiled(output, elements)) {
      throw OpFailure.elsewhere(verb(), channel.rank(), "another rank");
    }
    if (function != null && function.isWidened()) {
      function.narrow(detour.staged(), destination, elements);
    } else if (elements > 0 && output != destination) {
      long bytes = op.bytes(elements);
      BoundOp.memoryAt(destination, bytes).copyFrom(BoundOp.memoryAt(output, bytes));
    }
  }

  @Override
  protected void release() {
    op.release();
    widened.release();
    detour.release();
    nativeShares.release();
    shares = null;
  }
}
