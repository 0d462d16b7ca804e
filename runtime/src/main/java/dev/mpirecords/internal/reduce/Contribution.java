package dev.mpirecords.internal.reduce;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.codec.Changes;
import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.codec.Framing;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The arguments of a value form, unchecked until the frame can catch a refusal. */
final class Contribution<T> {
  private Pattern pattern = Pattern.ALL_REDUCE;
  private @Nullable MpiType<T> type;
  private @Nullable Op<T> op;
  private @Nullable T value;
  private @Nullable List<? extends T> values;
  private @Nullable T identity;

  Contribution<T> set(Pattern pattern, MpiType<T> type, Op<T> op) {
    this.pattern = pattern;
    this.type = type;
    this.op = op;
    return this;
  }

  void give(@Nullable T value, @Nullable List<? extends T> values, @Nullable T identity) {
    this.value = value;
    this.values = values;
    this.identity = identity;
  }

  void check(String verb, int ranks, boolean async) {
    if (type().framing().kind() != Framing.Kind.SINGLE && async) {
      throw new MpiUsageException(
          "%s needs a fixed-size type, but a %s takes several MPI calls. Use the blocking verb, or a buffer."
              .formatted(verb, type));
    }
    if (pattern == Pattern.EXCLUSIVE_SCAN) {
      Objects.requireNonNull(identity, "identity");
    }
    if (pattern != Pattern.REDUCE_SCATTER) {
      return;
    }
    values = Changes.snapshot(values());
    if (values().size() != ranks) {
      throw new MpiUsageException(
          "%s got %d values for %d ranks. Give one for each rank."
              .formatted(verb, values().size(), ranks));
    }
  }

  Pattern pattern() {
    return pattern;
  }

  Codec<T> type() {
    return Codec.of(Objects.requireNonNull(type, "type"));
  }

  Op<T> op() {
    return Objects.requireNonNull(op, "op");
  }

  @SuppressWarnings("NullAway") // The type refuses a null, in words of its own.
  T value() {
    return value;
  }

  List<? extends T> values() {
    return Objects.requireNonNull(values, "values");
  }

  /** What the verb returns, given this rank's result if it gets one. */
  Object outcome(@Nullable T result) {
    if (pattern == Pattern.REDUCE) {
      return Optional.ofNullable(result);
    }
    return Objects.requireNonNull(result == null ? identity : result);
  }

  void clear() {
    type = null;
    op = null;
    give(null, null, null);
  }
}
