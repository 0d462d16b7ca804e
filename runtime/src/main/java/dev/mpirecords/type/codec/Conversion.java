package dev.mpirecords.type.codec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a class turns into the stand-in that travels for it, and back. */
public record Conversion<S, T>(
    @Nullable Class<?> javaClass,
    Function<? super S, ? extends T> to,
    Function<? super T, ? extends S> from) {
  public S standInFor(T value) {
    return from.apply(Fault.requireValue(value));
  }

  public T valueOf(S standIn) {
    return Fault.requireValue(to.apply(standIn));
  }
}
