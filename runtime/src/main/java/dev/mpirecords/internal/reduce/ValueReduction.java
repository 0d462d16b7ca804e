package dev.mpirecords.internal.reduce;

import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.ffi.Constant;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.ffi.ReductionCalls;
import dev.mpirecords.internal.collective.Spare;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.codec.Framing;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of values that MPI can combine: a fixed-size one by any op, or an array or list of
 * them by a built-in op, after the ranks have compared lengths.
 */
final class ValueReduction<T> extends NativeReduction<Object> {
  static final Spare<ValueReduction<?>> SPARE = new Spare<>(ValueReduction::new);

  final Contribution<T> given = new Contribution<>();
  private final Parcel part = new Parcel();
  private long count;

  @Override
  protected void prepare() {
    pattern = given.pattern();
    given.check(verb(), channel.size(), isAsync());
    op.bind(given.type(), given.op(), false);
    Framing<T> framing = given.type().framing();
    long extent = framing.element().shape().extent();
    if (pattern == Pattern.REDUCE_SCATTER) {
      concatenate(framing, given.values(), extent);
    } else {
      framing.store(given.value(), false, send);
      count = send.count();
    }
    arrange(send.address(), stage(receive, resultCount(count) * extent), count, false);
    if (framing.kind() == Framing.Kind.SINGLE) {
      // Nothing compares the sizes here, and a short result must not end in another call's data.
      receive.staged().fill((byte) 0);
    }
  }

  private void concatenate(Framing<T> framing, List<? extends T> values, long extent) {
    long[] lengths = new long[channel.size()];
    int rank = 0;
    count = 0;
    stage(send, 0);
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
    shares = framing.kind() == Framing.Kind.SINGLE ? null : lengths;
  }

  @Override
  protected long communicate(boolean async) {
    if (given.type().framing().kind() != Framing.Kind.SINGLE) {
      compareLengths(shares == null ? new long[] {count} : shares);
      markMidway();
    }
    return super.communicate(async);
  }

  /** The maximum of each length and of its negative tells every rank of any difference. */
  private void compareLengths(long[] lengths) {
    long address = stage(part, 2L * lengths.length * Long.BYTES);
    MemorySegment bounds = part.staged();
    for (int i = 0; i < lengths.length; i++) {
      bounds.setAtIndex(ValueLayout.JAVA_LONG, 2L * i, lengths[i]);
      bounds.setAtIndex(ValueLayout.JAVA_LONG, 2L * i + 1, -lengths[i]);
    }
    ReductionCalls.allReduce(
        Constant.IN_PLACE.value(),
        address,
        2 * lengths.length,
        Predefined.INT64_T.handle(),
        Predefined.MAX.handle(),
        channel.handle(),
        false);
    for (int i = 0; i < lengths.length; i++) {
      long most = bounds.getAtIndex(ValueLayout.JAVA_LONG, 2L * i);
      long fewest = -bounds.getAtIndex(ValueLayout.JAVA_LONG, 2L * i + 1);
      if (fewest != most) {
        throw new MpiMismatchException(
            "%s combines a %s element by element, but the ranks' lengths%s range from %d to %d (rank %d has %d). Pad them to one length, or use Op.of."
                .formatted(
                    verb(),
                    given.type(),
                    shares == null ? "" : " for rank " + i,
                    fewest,
                    most,
                    channel.rank(),
                    lengths[i]));
      }
    }
  }

  @Override
  protected Object result() {
    deliver();
    return given.outcome(
        hasResult()
            ? given.type().framing().load(receive.staged(), 0, resultCount(count), false)
            : null);
  }

  @Override
  protected @Nullable MpiType<?> type() {
    return given.type();
  }

  @Override
  protected void release() {
    super.release();
    part.release();
    given.clear();
  }
}
