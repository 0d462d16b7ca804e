package dev.mpirecords.type.codec;

/** A named part of a type: a field of a struct, or a case of a sealed interface. */
public record Field(String name, Codec<?> type) {}
