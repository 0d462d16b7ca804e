package dev.mpirecords.internal.reduce;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Changes;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.codec.FunctionOp;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses how each value form is carried out: by MPI, or by a tree of messages. */
public final class ValueReductions {
  private ValueReductions() {}

  /**
   * The operand is this rank's value, or for a reduce-scatter its list of them. The result is an
   * {@code Optional<T>} for a reduction to a root, and otherwise a {@code T}.
   */
  @SuppressWarnings("unchecked") // A cached reduction holds no T, and outcome makes each R.
  public static <T, R> Collective<R> of(
      ReductionKind kind,
      MpiType<T> type,
      @Nullable Object operand,
      Op<T> op,
      @Nullable T identity,
      boolean async) {
    if (op instanceof FunctionOp<T> function
        && type instanceof Codec<T> codec
        && codec.framing().kind() != Framing.Kind.SINGLE) {
      return (Collective<R>) new TreeReduction<>(kind, codec, operand, function, identity);
    }
    ValueReduction<T> reduction =
        async ? new ValueReduction<>() : (ValueReduction<T>) ValueReduction.CACHE.borrow();
    return (Collective<R>) reduction.of(kind, type, operand, op, identity);
  }

  static void check(
      String verb, boolean async, ReductionKind kind, Codec<?> type, @Nullable Object identity) {
    if (type.isNullable()) {
      throw new MpiUsageException(
          "%s cannot combine values of %s, since null stands for no result. Reduce a list that is empty on ranks with no value."
              .formatted(verb, type));
    }
    if (async && type.framing().kind() != Framing.Kind.SINGLE) {
      throw new MpiUsageException(
          "%s needs a fixed-size type, but a %s takes several MPI calls. Use the blocking verb, or a buffer."
              .formatted(verb, type));
    }
    if (kind == ReductionKind.EXCLUSIVE_SCAN) {
      Objects.requireNonNull(identity, "identity");
    }
  }

  // The verb took a T, and the type refuses a null in words of its own.
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  static <T> T valueOf(@Nullable Object operand) {
    return (T) operand;
  }

  static <T> List<T> oneForEach(Collective<?> call, @Nullable Object operand) {
    List<T> given = valueOf(Objects.requireNonNull(operand, "values"));
    List<T> values = Changes.snapshot(given);
    if (values.size() != call.communicator().size()) {
      throw new MpiUsageException(
          "%s got %d values for %d ranks. Give one for each rank."
              .formatted(call.verb(), values.size(), call.communicator().size()));
    }
    return values;
  }

  /** What the verb returns, given this rank's result if it gets one. */
  static Object outcome(ReductionKind kind, @Nullable Object identity, @Nullable Object result) {
    return kind == ReductionKind.REDUCE
        ? Optional.ofNullable(result)
        : Objects.requireNonNull(result == null ? identity : result);
  }
}
