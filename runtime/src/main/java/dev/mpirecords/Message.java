package dev.mpirecords;

/**
 * A received value and where it came from.
 *
 * @param <T> the value's type
 * @param value what was sent
 * @param source the sender's rank
 * @param tag the message's tag
 */
public record Message<T>(T value, int source, int tag) {}
