package dev.mpirecords.internal.reduce;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.collective.BlockLayout;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.datatype.BufferArgument.Access;
import dev.mpirecords.internal.datatype.StagedRange;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of buffers. It runs no user's code but the op, which moves off the emissary, so the
 * emissary may start and collect one over wrapped memory.
 */
public final class BufferReduction extends Collective<@Nullable Void> {
  public static final ThreadCache<BufferReduction> CACHE = new ThreadCache<>(BufferReduction::new);

  private final ReductionCall call = new ReductionCall(this);
  private @Nullable MpiBuffer<?> source;
  private @Nullable MpiBuffer<?> target;
  private boolean consecutive;
  private @Nullable Op<?> userOp;
  private boolean overwrite;
  private long results;

  public <T> BufferReduction of(
      ReductionKind kind, MpiBuffer<T> source, @Nullable MpiBuffer<T> target, Op<T> op) {
    call.kind = kind;
    this.source = source;
    this.target = target;
    userOp = op;
    overwrite = false;
    return this;
  }

  public <T> BufferReduction inPlace(ReductionKind kind, MpiBuffer<T> buffer, Op<T> op) {
    of(kind, buffer, buffer, op);
    overwrite = true;
    return this;
  }

  /** Gives a reduceScatter each rank's number of elements. */
  public BufferReduction sharedOut(@Nullable BlockLayout blocks) {
    consecutive = blocks == null || blocks.isConsecutive();
    // An empty array never fits, so prepare gets to refuse a null too.
    call.shares = blocks == null ? new long[0] : blocks.counts;
    return this;
  }

  @Override
  protected void prepare() {
    Buffer<?> from = Buffer.of(Objects.requireNonNull(source, overwrite ? "buffer" : "send"));
    bind(from);
    long count = from.count();
    if (call.kind == ReductionKind.REDUCE_SCATTER) {
      checkShares(count);
    }
    results = call.resultCount(count);
    if (!call.hasResult()) {
      send.lend(from, Access.READ, communicator.wire());
      call.arrange(send.address(), 0, count, false);
    } else if (overwrite) {
      receive.lend(from, Access.READ_WRITE, communicator.wire());
      call.arrange(receive.address(), receive.address(), count, true);
    } else {
      Buffer<?> to = checkedTarget(from);
      send.lend(from, overlap(from, to) ? Access.SNAPSHOT : Access.READ, communicator.wire());
      receive.lend(to, Access.WRITE, communicator.wire());
      StagedRange.PRELOAD.copy(receive, 0, results);
      call.arrange(send.address(), receive.address(), count, false);
    }
  }

  @SuppressWarnings("unchecked") // The setters took both with one T.
  private <T> void bind(Buffer<T> from) {
    call.bind(from.type(), (Op<T>) Objects.requireNonNull(userOp, "op"), true);
  }

  private void checkShares(long count) {
    int ranks = communicator.size();
    long[] shares = call.shares;
    if (shares == null) {
      if (count % ranks != 0) {
        throw refusal(
            "cannot share %d elements equally among %d ranks. Give a count for each rank."
                .formatted(count, ranks));
      }
      return;
    }
    if (shares.length != ranks) {
      throw refusal(
          "got %d counts for %d ranks. Give one for each rank.".formatted(shares.length, ranks));
    }
    if (!consecutive) {
      throw refusal(
          "got blocks with offsets, but it shares the result out in rank order. Leave out Blocks.at.");
    }
    long left = count - Arrays.stream(shares).sum();
    if (left != 0) {
      throw refusal(
          "got counts that add up to %s than the %d elements to reduce. Make them equal, or slice the buffer."
              .formatted(left > 0 ? "fewer" : "more", count));
    }
  }

  private Buffer<?> checkedTarget(Buffer<?> from) {
    if (target == null) {
      throw refusal("has a result for this rank, but receive is null. Give a buffer.");
    }
    Buffer<?> to = Buffer.of(target);
    if (!to.type().equals(from.type())) {
      throw refusal("cannot reduce a %s into a %s. Give buffers of one type.".formatted(from, to));
    }
    if (to.count() < results) {
      throw refusal(
          "gives this rank %d elements, but receive is a %s. Give a larger buffer."
              .formatted(results, to));
    }
    return to;
  }

  /** MPI forbids it. A heap buffer is staged anyway. */
  private static boolean overlap(Buffer<?> a, Buffer<?> b) {
    return a.isNative()
        && b.isNative()
        && a.address() <= b.address() + Math.max(b.byteSize() - 1, 0)
        && b.address() <= a.address() + Math.max(a.byteSize() - 1, 0);
  }

  private MpiUsageException refusal(String problem) {
    return new MpiUsageException(verb() + " " + problem);
  }

  @Override
  protected void describe(Note note) {
    // In the other reductions, MPI lets each rank choose whether to work in place.
    boolean everywhere =
        call.kind == ReductionKind.ALL_REDUCE
            || (call.kind == ReductionKind.REDUCE_SCATTER && call.shares == null);
    note.form(overwrite && everywhere, call.shares == null ? "" : " with Blocks");
    ReductionCall.describeOp(note, userOp);
    call.describeCounts(note, Codec.of(type()));
  }

  @Override
  protected long communicate(boolean async) {
    return call.invoke(async);
  }

  @Override
  protected boolean advanceOthers() {
    return call.advanceOthers();
  }

  @Override
  protected @Nullable Void result() {
    call.deliver();
    StagedRange.WRITE_BACK.copy(receive, 0, results);
    return null;
  }

  @Override
  protected MpiType<?> type() {
    return Objects.requireNonNull(source).type();
  }

  @Override
  protected void release() {
    call.release();
    source = null;
    target = null;
    userOp = null;
  }
}
