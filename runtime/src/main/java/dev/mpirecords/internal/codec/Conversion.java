package dev.mpirecords.internal.codec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a class turns into the stand-in that travels for it, and back. */
record Conversion<S, T>(
    @Nullable Class<?> javaClass,
    Function<? super S, ? extends T> to,
    Function<? super T, ? extends S> from) {
  S standInFor(T value) {
    return from.apply(Require.value(value));
  }

  T valueOf(S standIn) {
    return Require.value(to.apply(standIn));
  }
}
