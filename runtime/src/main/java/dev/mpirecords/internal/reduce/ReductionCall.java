package dev.mpirecords.internal.reduce;

import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.check.Topic;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FieldwiseOp;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.ffi.call.SizeLimit;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.Op;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One reduction that MPI carries out on native memory, as a part of a collective. Bind the op, put
 * the operands in their type's own layout, and {@link #arrange} them. Then {@link #invoke}, {@link
 * #deliver} once MPI is done, and always {@link #release}, after which it can be used again.
 *
 * <p>Past 2^31 units it becomes several calls. Elements are independent, so that works with every
 * op, whereas a derived datatype would rule out the predefined ones.
 */
final class ReductionCall {
  private static final int PIECE = 1 << 30;

  final BoundOp op = new BoundOp();
  ReductionKind kind = ReductionKind.ALL_REDUCE;

  /** For reduceScatter, each rank's number of elements, or null if they are equal. */
  long @Nullable [] shares;

  private final Collective<?> owner;
  private int rank;
  private int ranks;
  private long count;
  private long input;
  private long output;
  private long destination;
  private boolean inPlace;

  private final BufferArgument widened = new BufferArgument();
  private final BufferArgument nativeShares = new BufferArgument();

  /** Takes MPI's output where the destination cannot. */
  private final BufferArgument detour = new BufferArgument();

  /** The requests of a split reduction, besides the one that the collective tests. */
  private final Queue<Long> pieces = new ArrayDeque<>(0);

  ReductionCall(Collective<?> owner) {
    this.owner = owner;
  }

  /** Refuses an op that does not fit the type. */
  <T> void bind(Codec<T> type, Op<T> given, boolean buffers) {
    rank = owner.communicator().rank();
    ranks = owner.communicator().size();
    op.bind(type, given, buffers, owner.communicator().wire());
  }

  boolean hasResult() {
    return kind.givesResultTo(rank, owner.root());
  }

  /** The number of elements that this rank gets, when each rank gives {@code elements}. */
  long resultCount(long elements) {
    if (kind == ReductionKind.REDUCE_SCATTER) {
      return share(rank, elements);
    }
    return hasResult() ? elements : 0;
  }

  private long share(int of, long elements) {
    return shares == null ? elements / ranks : shares[of];
  }

  /**
   * Says where the operands are.
   *
   * @param to where the result goes; ignored on a rank that gets none
   * @param overwrite whether {@code from} and {@code to} are one buffer
   */
  void arrange(long from, long to, long elements, boolean overwrite) {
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
    if (kind == ReductionKind.EXCLUSIVE_SCAN && !hasResult()) {
      // Libraries may use the first rank's receive buffer as working space.
      takeDetour(count);
    }
  }

  /** Adds the counts to checked mode's note, once the operands are arranged. */
  void describeCounts(Note note, Codec<?> type) {
    if (shares != null) {
      note.counts(shares);
    } else {
      note.count(count, type.framing().element().shape().size());
    }
  }

  /** Functions have no names that hold across ranks, and two may well do the same. */
  static void describeOp(Note note, @Nullable Op<?> op) {
    note.agree(Topic.OP, op instanceof FieldwiseOp ? "the generated REDUCE" : String.valueOf(op));
  }

  private boolean worksInPlace() {
    if (kind == ReductionKind.REDUCE) {
      return owner.root() == 0 || !Quirk.REDUCE_IN_PLACE_CRASHES.applies();
    }
    // A split scatter's result would land on input that other pieces still need.
    return kind != ReductionKind.REDUCE_SCATTER
        || (!isSplit() && (shares == null || !Quirk.SCATTER_IN_PLACE_ABORTS.applies()));
  }

  private void takeDetour(long elements) {
    output = stage(detour, op.bytes(elements));
    if (op.isPadded() && hasResult()) {
      // MPI skips the padding, which must not bring another call's data along.
      detour.clear(op.bytes(elements));
    }
    inPlace = false;
  }

  /** Gives an argument fresh staging memory, and returns its address. */
  static long stage(BufferArgument argument, long bytes) {
    argument.release();
    argument.accept(Staging.acquire(bytes), bytes);
    return argument.address();
  }

  /** Whether one MPI call cannot do it. All ranks come to the same answer. */
  private boolean isSplit() {
    return op.units(count) > Integer.MAX_VALUE
        || (kind == ReductionKind.REDUCE_SCATTER
            && op.isPaddedInOrder()
            && count > 0
            && (shares == null || Arrays.stream(shares).distinct().count() == 1)
            && Integer.bitCount(ranks) == 1
            && Quirk.ORDERED_SCATTER_SKIPS_PADDING.applies());
  }

  /** Blocks, or with {@code async} starts the async form and returns its request. */
  long invoke(boolean async) {
    if (isSplit()) {
      return invokeInPieces(async);
    }
    int units = (int) op.units(count);
    return call(kind, input, output, units, owner.root(), async);
  }

  private long call(ReductionKind each, long from, long to, int units, int root, boolean async) {
    long in = inPlace ? Sentinel.IN_PLACE.address() : from;
    // With no elements, any op gives the same result.
    boolean plain = units == 0 && Quirk.EMPTY_ORDERED_REDUCTION_ABORTS.applies();
    long type = plain ? Predefined.BYTE.handle() : op.datatype(each, units, ranks);
    long handle = plain ? Predefined.BOR.handle() : op.handle();
    SizeLimit.require(units, type);
    long comm = owner.communicator().handle();
    boolean scatters = each == ReductionKind.REDUCE_SCATTER;
    return scatters && shares != null
        ? ReductionCalls.scatterCounted(in, to, stageShares(), type, handle, comm, async)
        : ReductionCalls.call(
            each, in, to, scatters ? units / ranks : units, type, handle, root, comm, async);
  }

  private long invokeInPieces(boolean async) {
    owner.markMidway();
    if (kind == ReductionKind.REDUCE_SCATTER) {
      long from = input;
      for (int root = 0; root < ranks; root++) {
        long elements = share(root, count);
        callInPieces(ReductionKind.REDUCE, from, elements, root, async);
        from += op.bytes(elements);
      }
    } else {
      callInPieces(kind, input, count, owner.root(), async);
    }
    return async ? pieces.remove() : 0;
  }

  private void callInPieces(ReductionKind each, long from, long elements, int root, boolean async) {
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

  private long stageShares() {
    long address = stage(nativeShares, (long) ranks * Integer.BYTES);
    for (int of = 0; of < ranks; of++) {
      nativeShares.staged().setAtIndex(ValueLayout.JAVA_INT, of, (int) op.units(share(of, count)));
    }
    return address;
  }

  /** Tests the requests besides the one that {@link #invoke} returned. */
  boolean advanceOthers() {
    while (!pieces.isEmpty() && RequestCalls.test(pieces.element())) {
      pieces.remove();
    }
    return pieces.isEmpty();
  }

  /** Throws if the op failed, and otherwise leaves the result where {@link #arrange} was told. */
  void deliver() {
    if (op.isPredefined() && output == destination) {
      return;
    }
    Throwable failure = op.failure();
    FunctionCode<?> function = op.function();
    if (failure != null) {
      if (function == null || !function.hasMarkedFailure()) {
        // The other ranks would take a partial result for the whole.
        owner.failMidway(failure);
      }
      throw OpFailure.rethrow(owner.verb(), failure);
    }
    long elements = resultCount(count);
    if (function != null && function.isSpoiled(output, elements)) {
      throw OpFailure.elsewhere(owner.verb(), rank, "another rank");
    }
    if (function != null && function.isWidened()) {
      function.narrow(detour.staged(), destination, elements);
    } else if (elements > 0 && output != destination) {
      long bytes = op.bytes(elements);
      BoundOp.memoryAt(destination, bytes).copyFrom(BoundOp.memoryAt(output, bytes));
    }
  }

  void release() {
    op.release();
    widened.release();
    detour.release();
    nativeShares.release();
    shares = null;
  }
}
