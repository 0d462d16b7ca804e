package dev.mpirecords.internal.reduce;

import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.codec.Framing;
import dev.mpirecords.type.op.FunctionOp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses how each value form is carried out: by MPI, or by a tree of messages. */
public final class ValueReductions {
  private ValueReductions() {}

  public static <T> Collective<Optional<T>> reduce(
      MpiType<T> type, T value, Op<T> op, boolean async) {
    return choose(Pattern.REDUCE, type, op, async, value, null, null);
  }

  public static <T> Collective<T> allReduce(MpiType<T> type, T value, Op<T> op, boolean async) {
    return choose(Pattern.ALL_REDUCE, type, op, async, value, null, null);
  }

  public static <T> Collective<T> scan(MpiType<T> type, T value, Op<T> op, boolean async) {
    return choose(Pattern.SCAN, type, op, async, value, null, null);
  }

  public static <T> Collective<T> exclusiveScan(
      MpiType<T> type, T value, Op<T> op, T identity, boolean async) {
    return choose(Pattern.EXCLUSIVE_SCAN, type, op, async, value, null, identity);
  }

  public static <T> Collective<T> reduceScatter(
      MpiType<T> type, List<? extends T> values, Op<T> op, boolean async) {
    return choose(Pattern.REDUCE_SCATTER, type, op, async, null, values, null);
  }

  @SuppressWarnings("unchecked") // A spare holds no T, and Contribution.outcome makes each R.
  private static <T, R> Collective<R> choose(
      Pattern pattern,
      MpiType<T> type,
      Op<T> op,
      boolean async,
      @Nullable T value,
      @Nullable List<? extends T> values,
      @Nullable T identity) {
    Contribution<T> given;
    Collective<Object> collective;
    if (op instanceof FunctionOp<T> function
        && type instanceof Codec<T> codec
        && codec.framing().kind() != Framing.Kind.SINGLE) {
      given = new Contribution<>();
      collective = new TreeReduction<>(given, function);
    } else {
      ValueReduction<T> reduction =
          async ? new ValueReduction<>() : (ValueReduction<T>) ValueReduction.SPARE.take();
      given = reduction.given;
      collective = reduction;
    }
    given.set(pattern, type, op).give(value, values, identity);
    return (Collective<R>) collective;
  }
}
