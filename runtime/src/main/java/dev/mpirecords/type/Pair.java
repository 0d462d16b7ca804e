package dev.mpirecords.type;

import dev.mpirecords.annotation.MpiSerializable;

/**
 * Two values that travel together. Use it as a field, or at top level through {@link PairMpi#type}.
 *
 * @param <A> the type of the first value
 * @param <B> the type of the second value
 * @param first the first value
 * @param second the second value
 */
@MpiSerializable
public record Pair<A, B>(A first, B second) {}
