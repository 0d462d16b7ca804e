package dev.mpirecords;

import org.jspecify.annotations.Nullable;

/**
 * A received value and where it came from.
 *
 * @param <T> the value's type
 * @param value what was sent
 * @param source the sender's rank
 * @param tag the message's tag
 */
@SuppressWarnings("exports")
public record Message<T extends @Nullable Object>(T value, int source, int tag) {}
