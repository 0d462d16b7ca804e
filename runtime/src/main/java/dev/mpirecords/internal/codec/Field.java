package dev.mpirecords.internal.codec;

/** A named part of a type: a field of a struct, or a case of a sealed interface. */
public record Field(String name, Codec<?> type) {}
