package dev.mpirecords.internal.reduce;

import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of values that MPI can combine: a fixed-size one by any op, or an array or list of
 * them by a built-in op, after the ranks have compared lengths.
 */
final class ValueReduction<T> extends Collective<Object> {
  static final ThreadCache<ValueReduction<?>> CACHE = new ThreadCache<>(ValueReduction::new);

  private final ReductionCall call = new ReductionCall(this);
  private final BufferArgument part = new BufferArgument();
  private @Nullable MpiType<T> type;
  private @Nullable Op<T> op;
  private @Nullable Object operand;
  private @Nullable T identity;
  private long count;

  /** Takes the arguments unchecked, since only {@link #prepare} can refuse them. */
  ValueReduction<T> of(
      ReductionKind kind,
      MpiType<T> type,
      @Nullable Object operand,
      Op<T> op,
      @Nullable T identity) {
    call.kind = kind;
    this.type = type;
    this.operand = operand;
    this.op = op;
    this.identity = identity;
    return this;
  }

  @Override
  protected void prepare() {
    ValueReductions.check(verb(), isAsync(), call.kind, type(), identity);
    List<T> values =
        call.kind == ReductionKind.REDUCE_SCATTER
            ? ValueReductions.oneForEach(this, operand)
            : null;
    call.bind(type(), Objects.requireNonNull(op, "op"), false);
    Framing<T> framing = type().framing();
    long extent = framing.element().shape().extent();
    if (values != null) {
      concatenate(framing, values, extent);
    } else {
      framing.store(ValueReductions.<T>valueOf(operand), false, send);
      count = send.count();
    }
    call.arrange(
        send.address(),
        ReductionCall.stage(receive, call.resultCount(count) * extent),
        count,
        false);
    if (framing.kind() == Framing.Kind.SINGLE) {
      // Nothing compares the sizes here, and a short result must not end in another call's data.
      receive.clear(call.resultCount(count) * extent);
    }
  }

  private void concatenate(Framing<T> framing, List<? extends T> values, long extent) {
    long[] lengths = new long[communicator.size()];
    int rank = 0;
    count = 0;
    ReductionCall.stage(send, 0);
    for (T value : values) {
      framing.store(value, false, part);
      long end = (count + part.count()) * extent;
      if (end > send.staged().byteSize()) {
        send.grow(Math.max(end, 2 * count * extent), count * extent);
      }
      MemorySegment.copy(part.staged(), 0, send.staged(), count * extent, part.count() * extent);
      count += part.count();
      lengths[rank++] = part.count();
      part.release();
    }
    call.shares = framing.kind() == Framing.Kind.SINGLE ? null : lengths;
  }

  @Override
  protected void describe(Note note) {
    ReductionCall.describeOp(note, op);
    call.describeCounts(note, type());
  }

  @Override
  protected long communicate(boolean async) {
    if (type().framing().kind() != Framing.Kind.SINGLE) {
      compareLengths(call.shares == null ? new long[] {count} : call.shares);
      markMidway();
    }
    return call.invoke(async);
  }

  /** The maximum of each length and of its negative tells every rank of any difference. */
  private void compareLengths(long[] lengths) {
    long address = ReductionCall.stage(part, 2L * lengths.length * Long.BYTES);
    MemorySegment bounds = part.staged();
    for (int i = 0; i < lengths.length; i++) {
      bounds.setAtIndex(ValueLayout.JAVA_LONG, 2L * i, lengths[i]);
      bounds.setAtIndex(ValueLayout.JAVA_LONG, 2L * i + 1, -lengths[i]);
    }
    ReductionCalls.call(
        ReductionKind.ALL_REDUCE,
        Sentinel.IN_PLACE.address(),
        address,
        2 * lengths.length,
        Predefined.INT64_T.handle(),
        Predefined.MAX.handle(),
        0,
        communicator.handle(),
        false);
    for (int i = 0; i < lengths.length; i++) {
      long most = bounds.getAtIndex(ValueLayout.JAVA_LONG, 2L * i);
      long fewest = -bounds.getAtIndex(ValueLayout.JAVA_LONG, 2L * i + 1);
      if (fewest != most) {
        throw new MpiMismatchException(
            "%s combines a %s element by element, but the ranks' lengths%s range from %d to %d (rank %d has %d). Pad them to one length, or use Op.of."
                .formatted(
                    verb(),
                    type(),
                    call.shares == null ? "" : " for rank " + i,
                    fewest,
                    most,
                    communicator.rank(),
                    lengths[i]));
      }
    }
  }

  @Override
  protected boolean advanceOthers() {
    return call.advanceOthers();
  }

  @Override
  protected Object result() {
    call.deliver();
    return ValueReductions.outcome(
        call.kind,
        identity,
        call.hasResult()
            ? type().framing().load(receive.staged(), 0, call.resultCount(count), false)
            : null);
  }

  @Override
  protected Codec<T> type() {
    return Codec.of(Objects.requireNonNull(type, "type"));
  }

  @Override
  protected void release() {
    call.release();
    part.release();
    type = null;
    op = null;
    operand = null;
    identity = null;
  }
}
