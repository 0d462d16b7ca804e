package dev.mpirecords.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a class asks of a receiver, besides its fields.
 *
 * @param afterReceive in the order in which they run
 * @param inherited the fields that superclasses had at compile time, or null if none can change
 *     unnoticed
 */
public record Arrival(
    boolean isShared,
    List<Callback> afterReceive,
    @Nullable Callback readResolve,
    @Nullable List<String> inherited) {}
